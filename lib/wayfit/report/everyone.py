"""Everyone's fit and data quality side by side, and who is left out."""

from collections.abc import Mapping

import pandas as pd

from wayfit.study.quality import Remark
from wayfit.study.study import Study

_KEYS = ["participant", "phase"]
_COUNTED = {"unfinished": Remark.UNFINISHED, "cut": Remark.OVERSHOOT, "doorless": Remark.NO_DOOR}


def totals_by_phase(
    study: Study, tables: Mapping[str, pd.DataFrame], best: Mapping[str, str]
) -> pd.DataFrame:
    """For each participant and phase that they walked: counts and sums, which the page adds over phases."""
    walked = study.trials.groupby(_KEYS, observed=True).size().reset_index(name="trials")
    totals = walked.astype(dict.fromkeys(_KEYS, str)).set_index(_KEYS)
    fits, quality = tables["fits.csv"], tables["data/quality.csv"]
    fits = fits[fits["model"] == fits["phase"].map(best)].set_index(_KEYS)
    totals = totals.join(fits[["n_choices", "nll", "chance_nll"]].round(2))
    for name, remark in _COUNTED.items():
        trials = quality[quality["problem"] == remark.problem].groupby(_KEYS)["trial"].nunique()
        totals[name] = trials.reindex(totals.index)
    distance = tables["stats/behaviour.csv"].set_index(_KEYS)["excessive_distance"]
    return totals.fillna(0).join(distance.round(3)).reset_index()


def left_out(study: Study, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """participant, phase and reason, for all who are missing from the analysis or from some of its tests."""
    quality = tables["data/quality.csv"]
    named = quality.loc[quality["problem"] == Remark.LEFT_OUT.problem, "participant"]
    unfitted = pd.Index(study.participants).difference(tables["fits.csv"]["participant"], sort=False)
    wholly = [(name, "", "named in the config, so in no analysis") for name in named]
    wholly += [(name, "", "no scored choice, so in no fit") for name in unfitted]
    partly = tables["stats/left_out.csv"]
    parts = [pd.DataFrame(wholly, columns=[*_KEYS, "reason"]), partly[~partly["participant"].isin(unfitted)]]
    if (unmatched := tables.get("stats/unmatched.csv")) is not None:
        unmatched = unmatched[~unmatched["participant"].isin([*named, *unfitted])]
        column = (" for " + unmatched["column"]).where(unmatched["column"] != "", "")
        parts.append(unmatched.assign(phase="", reason=unmatched["reason"].astype(str) + column))
    return pd.concat([part[[*_KEYS, "reason"]].astype(str) for part in parts], ignore_index=True)


def problem_counts(quality: pd.DataFrame) -> pd.DataFrame:
    """One row for each kind of problem, so that the rare ones show however long the quality table is."""
    rows = [
        (
            problem,
            action,
            len(set(own["participant"]) - {""}) or None,
            len(own.dropna(subset="trial").drop_duplicates(["participant", "trial"])) or None,
        )
        for (problem, action), own in quality.groupby(["problem", "action"], sort=False)
    ]
    return pd.DataFrame(rows, columns=["problem", "action", "n_participants", "n_trials"])
