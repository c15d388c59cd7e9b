"""Every fitted model against the best of the paper's five, and against chance."""

import pandas as pd

from wayfit.models.names import PAPER_MODELS
from wayfit.stats.comparison import TIE, compare_models
from wayfit.stats.criteria import pseudo_r2
from wayfit.stats.descriptive import describe
from wayfit.stats.fitted import estimates, only_product_identified

_SCORES = ("bic_change", "pseudo_r2", "omega")


def participant_scores(fits: pd.DataFrame) -> pd.DataFrame:
    """For each fit: pseudo-R², ω, and `bic_change` from `paper_best`, which is the one of the paper's five
    models with the lowest summed BIC in that phase."""
    paper = fits[fits["model"].isin(PAPER_MODELS)]
    summed = paper.groupby(["phase", "model"], sort=False, observed=True)["bic"].sum()
    best = dict(summed.groupby("phase", observed=True).idxmin().tolist())
    keys = ["participant", "phase"]
    scores = fits.assign(paper_best=fits["phase"].astype(str).map(best), omega=estimates(fits)["omega"])
    reference = scores.loc[scores["model"].astype(str) == scores["paper_best"], [*keys, "bic"]]
    scores = scores.merge(reference, on=keys, how="left", suffixes=("", "_reference"), validate="m:1")
    scores["bic_change"] = scores["bic"] - scores["bic_reference"]
    scores["pseudo_r2"] = pseudo_r2(scores["nll"], scores["chance_nll"])
    return scores[[*keys, "model", "paper_best", *_SCORES]]


def comparison_table(fits: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """`compare_models` in each phase, with the mean and interval of each of `participant_scores`."""
    rows = []
    scores = scores.assign(k=fits["k"].to_numpy(), unidentified=only_product_identified(fits).to_numpy())
    for (phase, model), part in scores.groupby(["phase", "model"], sort=False, observed=True):
        row = {"phase": phase, "model": model, "rival": model not in PAPER_MODELS, "k": part["k"].max()}
        row |= {"paper_best": part["paper_best"].iloc[0], "share_better": (part["bic_change"] < -TIE).mean()}
        for score in _SCORES:
            spread = describe(part[score])
            row |= {score: spread["mean"]} | {f"{score}_{end}": spread[end] for end in ("ci_low", "ci_high")}
        rows.append(row | {"n_unidentified": int(part["unidentified"].sum())})
    return compare_models(fits, by="phase").merge(pd.DataFrame(rows), on=["phase", "model"], validate="1:1")
