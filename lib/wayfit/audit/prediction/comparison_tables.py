"""Model comparison beyond mean BIC: random-effects selection, and the prediction of held-out trials."""

from collections.abc import Sequence

import pandas as pd

from wayfit.audit.tasks import Tables
from wayfit.models.names import PAPER_MODELS
from wayfit.stats.comparison import best_fitted, compare_models
from wayfit.stats.criteria import SIGNIFICANCE, pseudo_r2
from wayfit.stats.fitted import in_phase_order
from wayfit.stats.guarded import by_participant, paired_test, with_holm
from wayfit.stats.wording import counted, model_label, p_text

ALL_MODELS, PAPERS_MODELS = "all fitted models", "the paper's five"
DECISIVE = 0.95
_HELD_OUT = ["phase", "model", "n", "nll_per_choice", "median_nll_per_choice", "pseudo_r2", "share_best"]
_AGAINST_BEST = ["difference", "ci_low", "ci_high", "p", "undefined"]


def comparison_tables(fits: pd.DataFrame, predicted: pd.DataFrame, phases: Sequence[str]) -> Tables:
    people = in_phase_order(predicted.dropna(subset="test_nll"), phases)
    people = people[
        ["participant", "phase", "model", "td_model", "test_choices", "test_nll", "test_chance_nll"]
    ]
    people = people.assign(
        nll_per_choice=people["test_nll"] / people["test_choices"],
        pseudo_r2=pseudo_r2(people["test_nll"], people["test_chance_nll"]),
    )
    return {
        "model_selection": selection_table(fits),
        "held_out": held_out_table(people),
        "held_out_participants": people,
    }


def selection_table(fits: pd.DataFrame) -> pd.DataFrame:
    """In each phase, among the paper's models and among all: a model's frequency depends on its rivals."""
    papers = fits[fits["model"].isin(PAPER_MODELS)]
    fields = {PAPERS_MODELS: papers} | ({ALL_MODELS: fits} if len(fits) > len(papers) else {})
    tables = [compare_models(part, by="phase").assign(among=among) for among, part in fields.items()]
    columns = [
        "among",
        "phase",
        "model",
        "n",
        "share_best",
        "frequency",
        "exceedance",
        "protected_exceedance",
    ]
    return pd.concat(tables, ignore_index=True)[[*columns, "omnibus_risk"]]


def held_out_table(people: pd.DataFrame) -> pd.DataFrame:
    """Means over participants. `difference` is the NLL per choice above the best model's, with a paired test."""
    tables = []
    for phase, part in people.groupby("phase", sort=False):
        loss, r2 = (by_participant(part, "model", name) for name in ("nll_per_choice", "pseudo_r2"))
        best, wins = loss.mean().idxmin(), best_fitted(by_participant(part, "model", "test_nll")).mean()
        rows = [
            paired_test(loss[model], loss[best])
            | {"phase": phase, "model": model, "nll_per_choice": loss[model].mean(), "best": model == best}
            | {"median_nll_per_choice": loss[model].median(), "pseudo_r2": r2[model].mean()}
            | {"share_best": wins[model]}
            | ({"undefined": "it is the best model"} if model == best else {})
            for model in loss
        ]
        tables.append(with_holm(pd.DataFrame(rows)[[*_HELD_OUT, "best", *_AGAINST_BEST]]))
    empty = pd.DataFrame(columns=[*_HELD_OUT, "best", *_AGAINST_BEST, "p_holm"])
    return pd.concat(tables, ignore_index=True) if tables else empty


def selection_sentence(selection: pd.DataFrame, confusion: pd.DataFrame) -> str:
    among, said = selection["among"].iloc[-1], []
    hybrids = confusion[confusion["true_model"] == "hybrid"].set_index(["phase", "best_model"])
    for phase, part in selection[selection["among"] == among].groupby("phase", sort=False):
        best = part.loc[part["protected_exceedance"].idxmax()]
        name, evidence = (
            model_label(best["model"]),
            f"protected exceedance {best['protected_exceedance']:.2f}",
        )
        mistaken = 0 if best["model"] == "hybrid" else hybrids["share"].get((phase, best["model"]), 0)
        if best["protected_exceedance"] < DECISIVE:
            said.append(f"in phase {phase}, no model is clearly the most frequent ({name} leads, {evidence})")
        else:
            doubt = ""
            if mistaken >= 1 / 3:
                agents = counted(hybrids["n_agents"][phase, best["model"]], "simulated hybrid agent")
                doubt = f", but it also wins for {mistaken:.0%} of {agents}"
            said.append(f"in phase {phase}, {name} is the most frequent model ({evidence}){doubt}")
    return f"Among {among}: {'; '.join(said)}."


def held_out_sentence(held_out: pd.DataFrame, phases: Sequence[str]) -> str:
    said = []
    for phase in phases:
        ranked = held_out[held_out["phase"] == phase].sort_values("nll_per_choice", kind="stable")
        if ranked.empty:
            said.append(f"In phase {phase}, nothing can be held out: that needs 3 trials with choices.")
            continue
        best, second = ranked.iloc[0], ranked.iloc[1]
        if second["undefined"]:
            margin = f"with no test against {model_label(second['model'])}, as {second['undefined']}"
        else:
            clearly = "ahead of" if second["p_holm"] < SIGNIFICANCE else "not clearly ahead of"
            margin = f"{clearly} {model_label(second['model'])} (corrected {p_text(second['p_holm'])})"
        r2 = f"{best['pseudo_r2']:.2f}".replace("-", "−")
        r2 += ", which is no better than chance" if best["pseudo_r2"] <= 0 else ""
        said.append(
            f"In phase {phase}, {model_label(best['model'])} predicts the last third of the trials best "
            f"(pseudo-R² {r2}), {margin}."
        )
    return " ".join(said)
