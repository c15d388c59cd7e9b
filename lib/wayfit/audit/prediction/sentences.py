"""What the held-out trials and the models' own walks say."""

from collections.abc import Iterator

import pandas as pd

from wayfit.audit.prediction.check import failed_phases
from wayfit.audit.prediction.habit_tables import SMALLEST_SD
from wayfit.audit.tasks import Tables
from wayfit.config.schema import Config
from wayfit.stats.comparison import TIE
from wayfit.stats.criteria import SIGNIFICANCE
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
    "Each participant's fits also walked their trials, and were compared with them on six habits by paired t-tests."
)


def passages(tables: Tables, config: Config) -> list[Passage]:
    selection, predictive = tables["model_selection"], tables["predictive"]
    sentences = [
        *_on_held_out(tables["held_out"], list(selection["phase"].unique())),
        *_on_walks(predictive),
        *_on_selection(selection, tables["confusion"]),
    ]
    return [Passage("prediction", _answer(predictive), sentences, METHODS)]


def _answer(predictive: pd.DataFrame) -> str:
    tested = predictive[predictive["p"].notna()]
    best = tested[tested["best"].eq(True)]
    if best.empty or not (tested["misses"].any() or tested["n"].max() >= FEWEST_FOR_PASS):
        return "There are too few participants to tell whether any model walks like them."
    models = list(best["model"].unique())
    names = joined(map(model_label, models))
    subject = (
        f"The best predictor, {names}, " if len(models) == 1 else f"Each phase's best predictor ({names}) "
    )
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


def _on_held_out(held_out: pd.DataFrame, phases: list[str]) -> Iterator[str]:
    for phase in phases:
        ranked = held_out[held_out["phase"] == phase].sort_values("nll_per_choice", kind="stable")
        if ranked.empty:
            yield f"In phase {phase}, nothing can be held out: that needs 3 trials with choices."
            continue
        tied = ranked["nll_per_choice"] <= ranked["nll_per_choice"].iloc[0] + TIE
        r2 = ranked["pseudo_r2"].iloc[0]
        said = (
            f"In phase {phase}, {joined(map(model_label, ranked.loc[tied, 'model']))} predicted the last third of "
            f"the trials {'equally well' if tied.sum() > 1 else 'best'} (pseudo-R² {number(r2)}"
            f"{', which is no better than chance' if r2 <= 0 else ''})"
        )
        for second in ranked[~tied].head(1).to_dict("records"):
            name = model_label(second["model"])
            if pd.isna(second["p_holm"]):
                said += f", with no test against {name}, as {second['undefined']}"
            else:
                clearly = "ahead of" if second["p_holm"] < SIGNIFICANCE else "not clearly ahead of"
                said += f", {clearly} {name} (corrected {p_text(second['p_holm'])})"
        yield f"{said}."
    if held_out.loc[held_out["best"].eq(True), "pooled"].any():
        yield (
            "A mix of strategies borrows from the other participants' training trials, and the other models do not. "
            "So it can predict best even where one of them is true, above all in a short phase."
        )


def _on_walks(predictive: pd.DataFrame) -> Iterator[str]:
    """The best model in every phase, and then the paper's hybrid."""
    if predictive.empty:
        yield "No free trial starts away from its goal, so there are no walks to compare."
    is_best = predictive["best"].eq(True)
    for rows in (predictive[is_best], predictive[~is_best & (predictive["model"] == "hybrid")]):
        for (phase, model), part in rows.groupby(["phase", "model"], sort=False):
            name = f"the best predictor, {model_label(str(model))}," if part["best"].all() else "the hybrid"
            tested = part[part["p"].notna()]
            missed = [
                f"{HABIT_LABELS[row['measure']]} ({number(row['predicted'])} against {number(row['observed'])})"
                for row in tested[tested["misses"]].to_dict("records")
            ]
            if missed:
                yield f"In phase {phase}, the walks of {name} missed the participants' in {joined(missed)}."
            elif tested["n"].max() >= FEWEST_FOR_PASS:
                yield (
                    f"In phase {phase}, the walks of {name} showed no clear difference from those of "
                    f"{tested['n'].max():,} participants in {counted(len(tested), 'measure')}."
                )
            else:
                yield f"In phase {phase}, the walks of {name} cannot be tested against so few participants'."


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
