"""Model comparison beyond mean BIC: random-effects selection, and the prediction of held-out trials."""

import pandas as pd

from wayfit.models.names import PAPER_MODELS
from wayfit.stats.comparison import best_fitted, compare_models
from wayfit.stats.guarded import by_participant, paired_test, with_holm

ALL_MODELS, PAPERS_MODELS = "all fitted models", "the paper's five"
_HELD_OUT = [
    "phase",
    "model",
    "n",
    "nll_per_choice",
    "median_nll_per_choice",
    "pseudo_r2",
    "share_best",
    "pooled",
]
_AGAINST_BEST = ["difference", "ci_low", "ci_high", "p", "undefined"]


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
            | {"share_best": wins[model], "pooled": part.loc[part["model"] == model, "pooled"].any()}
            | ({"undefined": "it is the best model"} if model == best else {})
            for model in loss
        ]
        tables.append(with_holm(pd.DataFrame(rows)[[*_HELD_OUT, "best", *_AGAINST_BEST]]))
    empty = pd.DataFrame(columns=[*_HELD_OUT, "best", *_AGAINST_BEST, "p_holm"])
    return pd.concat(tables, ignore_index=True) if tables else empty
