"""Participants' habits beside those of each model's walks."""

import pandas as pd

from wayfit.audit.tasks import OBSERVED
from wayfit.stats.comparison import margin_of_mean
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.guarded import paired_test, with_holm

HABITS = [
    "excessive_distance",
    "finished",
    "shortest_path",
    "turning_back",
    "repeated_door",
    "repeated_route",
]
# A miss is at least this many of the participants' SDs: noisy fits shift even the true model's walks a little.
SMALLEST_MISS, SMALLEST_SD = 0.2, 0.05
_TEST = {"mean_b": "observed", "mean_a": "predicted"} | {
    name: name for name in ("difference", "ci_low", "ci_high", "p", "n", "undefined")
}


def predictive_table(values: pd.DataFrame) -> pd.DataFrame:
    """predicted − observed, paired by participant. Holm's correction is over a model's measures in a phase."""
    tables = []
    for phase, part in values.groupby("phase", sort=False):
        models = list(pd.unique(part["model"]))
        wide = part.pivot(index="participant", columns=["model", "measure"], values="value")
        wide = wide.reindex(columns=pd.MultiIndex.from_product([[OBSERVED, *models], HABITS]).unique())
        for model in (name for name in models if name != OBSERVED):
            tests = pd.DataFrame([paired_test(wide[model, name], wide[OBSERVED, name]) for name in HABITS])
            keys = pd.DataFrame({"phase": phase, "model": model, "measure": HABITS})
            spread = wide[OBSERVED][HABITS].std().to_numpy()
            tables.append(
                with_holm(keys.join(tests[list(_TEST)].rename(columns=_TEST))).assign(observed_sd=spread)
            )
    table = (
        pd.concat(tables)
        if tables
        else pd.DataFrame(columns=["phase", "model", "measure", *_TEST.values(), "p_holm", "observed_sd"])
    )
    large = table["difference"].abs() >= SMALLEST_MISS * table["observed_sd"].clip(lower=SMALLEST_SD)
    return table.assign(misses=large & (table["p_holm"] < SIGNIFICANCE)).reset_index(drop=True)


def curve_table(values: pd.DataFrame) -> pd.DataFrame:
    """Mean excessive distance over participants, with its 95% interval, from each point's first trial on."""
    cells = values.groupby(["phase", "model", "from_trial"], sort=False)["value"]
    table = cells.agg(n="size", mean="mean", sd="std").reset_index()
    margin = margin_of_mean(table["sd"].to_numpy(), table["n"].to_numpy())
    return table.drop(columns="sd").assign(ci_low=table["mean"] - margin, ci_high=table["mean"] + margin)
