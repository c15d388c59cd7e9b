"""The navigation study in words: who walked where, and what was cut or left out."""

import pandas as pd

from wayfit.config.data import Data
from wayfit.config.simulation import Normal, Simulation
from wayfit.models.names import model_name
from wayfit.report.everyone import left_out
from wayfit.report.results import Results
from wayfit.stats.membership import scores_in
from wayfit.study.quality import Remark
from wayfit.study.study import NO_GOAL, Study
from wayfit.words.labels import model_label, parameter_symbol
from wayfit.words.numbers import counted, joined, listed, number
from wayfit.words.passage import Passage

MOST_NAMES = 8
# Any other remark is given in the quality table's own words.
_HANDLING = {
    Remark.RENUMBERED: "Trials were numbered in the order walked ({}).",
    Remark.LACKS_PHASE: "Anyone who lacked a phase was fitted in their others ({} missing).",
    Remark.NO_POSITION: "Samples with no position were dropped ({}).",
    Remark.JUMP: "Impossible jumps were dropped ({}).",
    Remark.OUTSIDE: "Samples far outside the maze were dropped ({}).",
    Remark.PAST_RIM: "Samples just outside the maze were put in the nearest room ({}).",
    Remark.BOUNDARY_NOISE: "Crossings of a boundary within the tracking noise were ignored ({}).",
    Remark.FILLED_IN: "Rooms crossed between two samples were filled in ({}).",
    Remark.GUESSED: "Moves across a gap in the record were guessed, and not scored ({}).",
    Remark.REPEATED: "Successive records of one room were merged into one visit ({}).",
    Remark.OVERSHOOT: "Walks that went on past the goal were cut at the first arrival ({}).",
    Remark.STARTS_IN_GOAL: "Trials that started in the goal had no choice to score ({}).",
    Remark.UNFINISHED: "Trials that never reached the goal were fitted without a reward ({}).",
    Remark.NO_GOAL: "Trials with no goal were not scored ({}).",
    Remark.NO_DOOR_PAST_GOAL: "Moves with no door were cut with the rest of a walk past the goal ({}).",
    Remark.NO_DOOR: "Moves between rooms with no door were not scored ({}).",
}


def study_passage(results: Results) -> Passage:
    study, fits = results.fitted.study, results.tables["fits.csv"]
    people = fits["participant"].nunique()
    choices = fits.loc[fits["model"] == "hybrid", "n_choices"].sum()
    phases = f" in {counted(len(study.phases), 'phase')}" if len(study.phases) > 1 else ""
    absent = left_out(study, results.tables)["participant"]
    absent = absent[~absent.isin(fits["participant"])].nunique()
    answer = (
        f"{counted(people, 'simulated participant' if study.simulated else 'participant')} made "
        f"{counted(choices, 'choice')} over {counted(len(study.trials), 'trial')}{phases}, in a maze of "
        f"{counted(len(study.maze.rooms), 'room')}."
    )
    return Passage("data", answer + (f" Left out: {absent} more." if absent else ""))


def study_methods(results: Results) -> dict[str, str]:
    """Paragraphs by their heading."""
    study, config = results.fitted.study, results.config
    assert config.data
    simulation = [_simulation(config.simulation, config.seed)] if config.simulation else []
    return {
        "Participants": " ".join([*simulation, *_participants(results)]),
        "Maze and trials": " ".join([*_maze(study, config.data), *_trials(study)]),
        "Data handling": " ".join([*_problems(results.tables["data/quality.csv"]), *_left_out(results)]),
    }


def _participants(results: Results) -> list[str]:
    study, people = results.fitted.study, results.tables["data/participants.csv"]
    who = counted(len(study.participants), "simulated participant" if study.simulated else "participant")
    sentences = [] if results.config.simulation else [f"The study had {who}."]
    for column, groups in results.groups.items():
        sizes = joined(
            f"{name} (n = {size:,})" for name, size in groups.groupby(groups, sort=False).size().items()
        )
        sentences.append(f"By {column}, they were {sizes}.")
    for column in results.config.statistics.covariates:
        scores = scores_in(people, column).reindex(study.participants).dropna()
        sentences.append(
            f"Their {column} had a mean of {number(scores.mean())} (SD = {number(scores.std())}, n = {len(scores):,})."
        )
    return sentences


def _maze(study: Study, data: Data) -> list[str]:
    maze = study.maze
    shape = f" on a {data.grid.rows} × {data.grid.cols} grid" if data.grid else ""
    layouts = study.trials["layout"].nunique()
    goals = study.trials.loc[study.trials["goal"] != NO_GOAL, "goal"].nunique()
    sentences = [
        f"The maze had {counted(len(maze.rooms), 'room')}{shape}, {counted(goals, 'goal')} and "
        f"{counted(len(maze.door_from), 'door')} (counting each direction)"
        f"{f', in {layouts:,} layouts' if layouts > 1 else ''}."
    ]
    if data.arena:
        sentences.append(
            f"The rooms were hexagons that tiled the open arena, with centres {data.arena.cell_size:g} apart in the "
            "tracks' units, and each goal was a round room of its own."
        )
    if data.has_positions:
        sentences.append("Recorded positions were assigned to rooms.")
    if (environments := study.trials["environment"].nunique()) > 1:
        sentences.append(f"Values were learned separately in each of {environments:,} environments.")
    return sentences


def _trials(study: Study) -> list[str]:
    sizes = study.trials.groupby(["phase", "participant"], observed=True).size()
    phases = [
        _each(own) + (f" in {phase}" if len(study.phases) > 1 else "")
        for phase, own in sizes.groupby("phase", observed=True)
    ]
    if len(phases) > MOST_NAMES:
        phases = [f"{_each(sizes)} in each of {len(phases)} phases"]
    sentences = [f"Participants walked {joined(phases)}."]
    if not study.goals_known:
        sentences.append(
            "A goal's place was taken to be unknown until first reached, except by the paper's models."
        )
    for kind, treated in (
        ("guided", "taught but were not scored"),
        ("probe", "were scored but gave no reward"),
    ):
        if count := int((study.trials["kind"] == kind).sum()):
            sentences.append(f"{kind.capitalize()} trials ({count:,} in all) {treated}.")
    return sentences


def _each(trials: pd.Series) -> str:
    if trials.min() == trials.max():
        return counted(trials.max(), "trial")
    return f"{trials.min():,} to {trials.max():,} trials (median {trials.median():,g})"


def _problems(quality: pd.DataFrame) -> list[str]:
    """What was done to the walks. Notes on the files, and on who is left out, are not for this paragraph."""
    sentences = []
    for remark in Remark:
        rows = quality[(quality["problem"] == remark.problem) & (quality["action"] == remark.action)]
        is_about_walks = (rows["participant"] != "").any() or remark.action == "left out"
        if len(rows) and is_about_walks and remark not in (Remark.LEFT_OUT, Remark.NOTHING_SCORED):
            extent = counted(rows["count"].sum(), remark.unit.removesuffix("s"))
            if remark.unit != "trials" and rows["trial"].notna().any():
                extent = f"in {counted(len(rows.drop_duplicates(['participant', 'trial'])), 'trial')}"
            sentence = _HANDLING.get(remark, f"{remark.problem.capitalize()} ({{}}): {remark.action}.")
            sentences.append(sentence.format(extent))
    return sentences or ["No trial was cut, merged or left out."]


def _left_out(results: Results) -> list[str]:
    absent = left_out(results.fitted.study, results.tables).drop_duplicates(["participant", "reason"])
    absent["is_fitted"] = absent["participant"].isin(results.tables["fits.csv"]["participant"])
    return [
        f"Left out{' of some tests' if is_fitted else ''} ({reason}): "
        f"participant{'s' * (len(names) > 1)} {listed(names, MOST_NAMES)}."
        for (is_fitted, reason), names in absent.groupby(["is_fitted", "reason"])["participant"]
    ] or ["Nobody was left out."]


def _normals(parameters: dict[str, Normal]) -> str:
    return joined(
        f"{parameter_symbol(name)} ({drawn.mean:g}, {drawn.sd:g})" for name, drawn in parameters.items()
    )


def _simulation(simulation: Simulation, seed: int) -> str:
    drawn = [f"{_normals(simulation.parameters)} throughout"] if simulation.parameters else []
    for phase in simulation.phases:
        link = phase.omega_theta_correlation
        correlated = f", with ω and θ correlated at {link:g}".replace("-", "−") if link else ""
        drawn += [f"{_normals(phase.parameters)} in {phase.name}{correlated}"] if phase.parameters else []
    for name, group in simulation.groups.items():
        shifts = joined(f"{parameter_symbol(key)} by {shift:+g}" for key, shift in group.shift.items())
        drawn += [f"the group {name} shifts {shifts}"] if shifts else []
    return (
        f"The data are simulated (seed {seed}): {counted(simulation.participants, 'agent')} of the "
        f"{model_label(model_name(simulation.model))} model, who gave up a trial after "
        f"{counted(simulation.max_moves, 'move')}. Parameters were drawn from normal distributions (mean, SD) cut "
        f"at the bounds: {'; '.join(drawn) or 'none was needed'}."
    )
