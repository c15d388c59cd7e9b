"""Participants' habits beside those of each model's walks."""

from collections.abc import Sequence

import pandas as pd

from wayfit.audit.strategy.scenarios import OBSERVED
from wayfit.audit.tasks import Tables
from wayfit.stats.comparison import margin_of_mean
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.fitted import in_phase_order
from wayfit.stats.guarded import paired_test, with_holm
from wayfit.stats.wording import listed, model_label

MEASURES = {
    "excessive_distance": "excessive distance",
    "finished": "trials finished",
    "shortest_path": "shortest-path moves",
    "turning_back": "turning back",
    "repeated_door": "repeating a door",
    "repeated_route": "repeating a route",
}
# A miss is at least this many of the participants' SDs: noisy fits shift even the true model's walks a little.
SMALLEST_MISS, SMALLEST_SD = 0.2, 0.05
FEWEST_FOR_PASS = 6  # with fewer participants, hardly any miss could be significant
_TEST = {"mean_b": "observed", "mean_a": "predicted"} | {
    name: name for name in ("difference", "ci_low", "ci_high", "p", "n", "undefined")
}


def predictive_tables(observed: pd.DataFrame, imitated: pd.DataFrame, phases: Sequence[str]) -> Tables:
    observed = observed.merge(imitated[["participant", "phase"]].drop_duplicates())
    both = [observed.assign(model=OBSERVED), imitated]

    def rows(on_curve: bool, *columns: str) -> pd.DataFrame:
        return pd.concat(table[list(columns)][(table["from_trial"] > 0) == on_curve] for table in both)

    curves = in_phase_order(curve_table(rows(True, "phase", "model", "from_trial", "value")), phases)
    whole = in_phase_order(rows(False, "participant", "phase", "model", "measure", "value"), phases)
    return {
        "predictive": predictive_table(whole),
        "predictive_participants": whole,
        "learning_curves": curves,
    }


def predictive_table(values: pd.DataFrame) -> pd.DataFrame:
    """predicted − observed, paired by participant. Holm's correction is over a model's measures in a phase."""
    tables = []
    for phase, part in values.groupby("phase", sort=False):
        models = list(pd.unique(part["model"]))
        wide = part.pivot(index="participant", columns=["model", "measure"], values="value")
        wide = wide.reindex(columns=pd.MultiIndex.from_product([[OBSERVED, *models], MEASURES]).unique())
        for model in (name for name in models if name != OBSERVED):
            tests = pd.DataFrame([paired_test(wide[model, name], wide[OBSERVED, name]) for name in MEASURES])
            keys = pd.DataFrame({"phase": phase, "model": model, "measure": list(MEASURES)})
            spread = wide[OBSERVED][list(MEASURES)].std().to_numpy()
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


def predictive_sentence(predictive: pd.DataFrame) -> str:
    said = []
    for phase, part in predictive.groupby("phase", sort=False):
        hybrid = part[(part["model"] == "hybrid") & part["p"].notna()]
        if hybrid.empty or (hybrid["n"].max() < FEWEST_FOR_PASS and not hybrid["misses"].any()):
            said.append(
                f"In phase {phase}, there are too few participants to test the hybrid's walks against theirs."
            )
            continue
        missed = [
            f"{MEASURES[row.measure]} ({row.predicted:.2f} against {row.observed:.2f})"
            for row in hybrid[hybrid["misses"]].itertuples()
        ]
        if not missed:
            said.append(
                f"In phase {phase}, no clear miss shows between the hybrid's walks and the {hybrid['n'].max():,} "
                f"participants' in {len(hybrid)} measures."
            )
            continue
        # A measure that could not be tested, as when a model's walks never finish, is no point in its favour.
        doubtful = part["misses"] | (part["p"].isna() & part["measure"].isin(hybrid["measure"]))
        counts = doubtful.groupby(part["model"], sort=False).sum()
        fewest = counts.idxmin()
        better = (
            f"; {model_label(str(fewest))} misses {counts[fewest] or 'none'} of the {len(hybrid)} measures"
            if counts[fewest] < len(missed)
            else ""
        )
        said.append(
            f"In phase {phase}, the hybrid's walks miss the participants' in {listed(missed)}{better}."
        )
    return " ".join(said) or "No free trial starts away from its goal, so there are no walks to compare."
