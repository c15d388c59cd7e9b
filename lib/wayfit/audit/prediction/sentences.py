"""What the held-out trials and the models' own walks say."""

from collections.abc import Iterator

import pandas as pd

from wayfit.audit.prediction.check import failed_phases
from wayfit.audit.prediction.habit_tables import SMALLEST_SD
from wayfit.audit.tasks import Tables
from wayfit.config.schema import Config
from wayfit.stats.comparison import TIE
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.study.study import ONLY_PHASE
from wayfit.words.labels import model_label
from wayfit.words.numbers import counted, joined, number, p_text, percent
from wayfit.words.passage import Passage

DECISIVE = 0.95
FEWEST_FOR_PASS = 6  # with fewer participants, hardly any miss could be significant
HABIT_LABELS = {
    "excessive_distance": "excessive distance",
    "finished": "trials finished",
    "shortest_path": "shortest-path moves",
    "turning_back": "turning back",
    "repeated_door": "repeating a door",
    "repeated_route": "repeating a route",
}
METHODS = (
    "Each model was fitted to the first two thirds of each participant's trials in a phase, and scored on the rest. "
    "For this, the weights of a mix of strategies were shrunk towards the other participants' training fits. "
    "Each participant's fits also walked their trials, and were compared with them on up to six habits."
)


def passages(tables: Tables, config: Config) -> list[Passage]:
    selection, predictive, held_out = tables["model_selection"], tables["predictive"], tables["held_out"]
    ranked = held_out.sort_values("nll_per_choice", kind="stable")
    by_phase = {phase: ranked[ranked["phase"] == phase] for phase in selection["phase"].unique()}
    sentences = [
        *_on_best(by_phase),
        *_on_walks(predictive),
        *_on_margins(by_phase),
        *_on_selection(selection, tables["confusion"]),
    ]
    sentences = without_only_phase(sentences, selection["phase"])
    return [Passage("prediction", _answer(predictive, held_out), sentences, METHODS)]


def without_only_phase(sentences: list[str], phases: pd.Series) -> list[str]:
    """A study with no phases has one all the same, which its sentences should not name."""
    if set(phases) != {ONLY_PHASE}:
        return sentences
    plain = (
        text.removeprefix(f"In phase {ONLY_PHASE}, ").replace(f" in phase {ONLY_PHASE}", "")
        for text in sentences
    )
    return [text[0].upper() + text[1:] for text in plain]


def _answer(predictive: pd.DataFrame, held_out: pd.DataFrame) -> str:
    tested = predictive[predictive["p"].notna()]
    best = tested[tested["best"].eq(True)]
    if best.empty or not (tested["misses"].any() or tested["n"].max() >= FEWEST_FOR_PASS):
        return "There are too few participants to tell whether any model walks like them."
    models = list(best["model"].unique())
    names = joined(map(model_label, models))
    scores = held_out.loc[held_out["best"].eq(True), "pseudo_r2"]
    span = " to ".join(dict.fromkeys(map(number, (scores.min(), scores.max()))))
    names += f" (pseudo-R² {span})" if len(scores) else ""
    subject = f"The best predictor{'' if len(models) == 1 else ' of each phase'}, {names}, "
    size = best["difference"].abs() / best["observed_sd"].clip(lower=SMALLEST_SD)
    missed = best.loc[size[best["misses"]].sort_values(ascending=False).index, "measure"].unique()
    if len(missed):
        worst = joined(map(HABIT_LABELS.get, missed[:2]))
        said = f"{subject}differs from the participants {'most ' if len(missed) > 2 else ''}in {worst}"
    elif best["n"].max() >= FEWEST_FOR_PASS:
        said = f"{subject}shows no clear difference from the participants in its own walks"
    else:
        said = f"{subject}cannot be checked against so few participants"
    if models != ["hybrid"] and failed_phases(predictive):
        hybrid = tested[tested["model"] == "hybrid"]
        count = hybrid.loc[hybrid["misses"], "measure"].nunique()
        said += f"; the hybrid misses {count} of {counted(hybrid['measure'].nunique(), 'measure')}"
    return f"{said}."


def _tied(ranked: pd.DataFrame) -> pd.Series:
    return ranked["nll_per_choice"] <= ranked["nll_per_choice"].min() + TIE


def _on_best(by_phase: dict[str, pd.DataFrame]) -> Iterator[str]:
    wins: dict[str, list[str]] = {}
    for phase, ranked in by_phase.items():
        for r2 in ranked["pseudo_r2"].head(1):
            names = joined(map(model_label, ranked.loc[_tied(ranked), "model"]))
            score = f"pseudo-R² {number(r2)}{', no better than chance' if r2 <= 0 else ''}"
            wins.setdefault(names, []).append(f"{phase} ({score})")
    if wins:
        winners = "; by ".join(f"{names} in phase {joined(phases)}" for names, phases in wins.items())
        yield f"The last third of the trials was predicted best by {winners}."
    if short := [phase for phase, ranked in by_phase.items() if ranked.empty]:
        yield f"In phase {joined(short)}, nothing can be held out: that needs 3 trials with choices."


def _on_margins(by_phase: dict[str, pd.DataFrame]) -> Iterator[str]:
    if any(ranked["pooled"].head(1).any() for ranked in by_phase.values()):
        yield (
            "A mix of strategies borrows from the other participants' training trials, and the other models do not. "
            "So it can predict best even where one of them is true, above all in a short phase."
        )
    for phase, ranked in by_phase.items():
        for second in ranked[~_tied(ranked)].head(1).to_dict("records"):
            name = model_label(second["model"])
            if pd.isna(second["p_holm"]):
                yield f"In phase {phase}, the best predictor has no test against {name}, as {second['undefined']}."
            else:
                ahead = "ahead of" if second["p_holm"] < SIGNIFICANCE else "not clearly ahead of"
                yield f"In phase {phase}, the best predictor was {ahead} {name} (corrected {p_text(second['p_holm'])})."


def _on_walks(predictive: pd.DataFrame) -> Iterator[str]:
    """The best predictor, and then the paper's hybrid, each in one sentence for all the phases."""
    if predictive.empty:
        yield "No free trial starts away from its goal, so there are no walks to compare."
    is_best = predictive["best"].eq(True)
    for rows in (predictive[is_best], predictive[~is_best & (predictive["model"] == "hybrid")]):
        for model, part in rows.groupby("model", sort=False):
            findings: dict[str, list[str]] = {}
            for phase, measures in part.groupby("phase", sort=False):
                findings.setdefault(_finding(measures[measures["p"].notna()]), []).append(str(phase))
            clauses = "; they ".join(
                f"{finding} in phase {joined(phases)}" for finding, phases in findings.items()
            )
            yield f"The {model_label(str(model))} model's own walks {clauses}."


def _finding(tested: pd.DataFrame) -> str:
    missed = [
        f"{HABIT_LABELS[row['measure']]} ({number(row['predicted'])} against {number(row['observed'])})"
        for row in tested[tested["misses"]].to_dict("records")
    ]
    if missed:
        return f"missed the participants' on {joined(missed)}"
    if tested["n"].max() >= FEWEST_FOR_PASS:
        return "showed no clear difference from the participants'"
    return "could not be tested against so few participants'"


def _on_selection(selection: pd.DataFrame, confusion: pd.DataFrame) -> Iterator[str]:
    among = selection["among"].iloc[-1]
    hybrids = confusion[confusion["true_model"] == "hybrid"].set_index(["phase", "best_model"])["share"]
    for phase, part in selection[selection["among"] == among].groupby("phase", sort=False):
        model, evidence = part.iloc[part["protected_exceedance"].argmax()][["model", "protected_exceedance"]]
        lead = "favour" if evidence >= DECISIVE else "do not clearly favour any model, and lean to"
        mistaken = 0 if model == "hybrid" else hybrids.get((phase, model), 0)
        doubt = (
            f", as they do for {percent(mistaken)} of simulated hybrid agents" if mistaken >= 1 / 3 else ""
        )
        yield (
            f"In phase {phase}, separate fits' BICs {lead} {model_label(model)} among {among} "
            f"(protected exceedance {number(evidence)}){doubt}."
        )
    yield "Separate fits favour simple models in a short phase, so the population model decides which model wins."
