"""A user's localisation trials, checked for fitting."""

import numpy as np
import pandas as pd

from wayfit.companions.quality import in_participant_order, keep_usable, notes, read_trials
from wayfit.config.observer import Observer
from wayfit.errors import InputError
from wayfit.tables.logs import PARTICIPANT, SOURCE_COLUMN, drop_other_screens
from wayfit.tables.notices import Notices
from wayfit.tables.problems import Problems, place
from wayfit.tables.read import Column, Source, convert_cells, is_blank

PLACES = (Column("stimulus", "number", each_row=True), Column("response", "number", each_row=True))
FEWEST_RESPONSES = 5  # more than any model has parameters
FAR = 10  # times the span of the middle 80% of values
MOST_CODES = 3
ALL_NINES = (99, 999, 9999, 99999)
RUN = 8  # trials whose like, in the same order, is no chance


def read_responses(source: Source, settings: Observer) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The answered trials, and what was noticed. No model depends on their order."""
    notices = Notices()
    table = read_trials(source, [PARTICIPANT, *PLACES, SOURCE_COLUMN], settings, notices)
    table = convert_cells(drop_other_screens(table, ["stimulus", "response"], notices), [PARTICIPANT])
    missed = is_blank(table, "stimulus", settings.missed) | is_blank(table, "response", settings.missed)
    answered = convert_cells(table[~missed].copy(), PLACES)
    _check_repeats(answered)
    people = answered.groupby("participant", observed=True)
    left_out = {
        f"fewer than {FEWEST_RESPONSES} responses": people.size() < FEWEST_RESPONSES,
        "only one stimulus, which gives no slope": people["stimulus"].nunique() < 2,
        "always the same response": people["response"].nunique() < 2,
    }
    kept, quality = keep_usable(table, answered, left_out, notices)
    _check_range(kept, settings)
    few = kept.groupby("participant", observed=True)["response"].nunique() == 2
    noticed = notes(few, "only two different responses", "fitted, but the models are for places on a line")
    trials = in_participant_order(kept, "stimulus", "response")
    return trials, pd.concat([quality, noticed], ignore_index=True)


def response_scale(
    responses: pd.Series, given: tuple[float, float] | None
) -> tuple[tuple[float, float], float]:
    """The response range, and the least spread that a fit may have.

    Where answers are rounded, a narrower Gaussian would give one of them a probability above 1.
    """
    values = np.unique(responses)
    low, high = given or (values[0], values[-1])
    return (float(low), float(high)), float(
        max(np.diff(values).min() / np.sqrt(2 * np.pi), 1e-4 * (high - low))
    )


def _check_repeats(trials: pd.DataFrame) -> None:
    """A log that was pasted twice, or saved both half-way and at the end, starts again with the same trials."""
    problems, pairs = Problems(), trials[["stimulus", "response"]].to_numpy()
    for name, rows in trials.groupby("participant", observed=True).indices.items():
        opening = pairs[rows[:RUN]]
        if len(np.unique(opening[:, 1] - opening[:, 0])) < RUN / 2:
            continue
        for again in np.flatnonzero((pairs[rows] == opening[0]).all(axis=1))[1:]:
            if np.array_equal(pairs[rows[again : again + RUN]], opening):
                problems.add(
                    f"The trials of {name} from {place(trials, rows[0])} come again from {place(trials, rows[again])}. "
                    "Remove the copy."
                )
    problems.stop_if_any()


def _codes(trials: pd.DataFrame) -> np.ndarray:
    """Values such as 99 and 999: repeated, and cut off from all other stimuli and responses by a wide gap."""
    values, counts = np.unique(trials[["stimulus", "response"]], return_counts=True)
    codes = np.zeros(len(values), bool)
    ends = range(min(MOST_CODES + 1, len(values) // 3 + 1))
    for low, high in ((low, len(values) - high) for low in ends for high in ends):
        rest, outer = values[low:high], np.r_[0:low, high : len(values)]
        gaps = np.maximum(rest[0] - values[outer], values[outer] - rest[-1])
        if len(rest) > 2 and (gaps > (rest[-1] - rest[0]) / 2).all():
            codes[outer] = True
    # A far stimulus that is answered with that very place, or near it, is a place.
    errors = (trials["response"] - trials["stimulus"]).abs().groupby(trials["stimulus"]).median()
    places = errors.index.to_numpy()
    real = places[(errors < np.abs(places - np.median(values)) / 2) & ~np.isin(np.abs(places), ALL_NINES)]
    return values[codes & (counts > 1) & ~np.isin(values, real)]


def _check_range(trials: pd.DataFrame, settings: Observer) -> None:
    problems, responses = Problems(), trials["response"].to_numpy()
    code = "List a code for a missing value under `observer`, as in `missed: [999]`"
    # One stray code would change its listener's fit, and through the range everyone's.
    pooled = np.concatenate([responses, trials["stimulus"]])
    low, high = np.quantile(pooled, [0.1, 0.9])
    codes, (lowest, highest) = _codes(trials), settings.response_range or (np.inf, -np.inf)
    for column in ("stimulus", "response"):
        values = trials[column].to_numpy()
        outside = (values < lowest) | (values > highest)
        if column == "response" and settings.response_range:
            advice = f"outside `response_range`, [{lowest:g}, {highest:g}]. {code}, or widen the range"
        else:
            far = (np.abs(values - np.median(pooled)) > FAR * (high - low)) & (high > low)
            outside &= far | np.isin(values, codes)
            advice = f"far from the rest. {code}, or if it is real, give a `response_range` that holds it"
        problems.add_cells(trials, column, outside, advice)
    problems.stop_if_any()
    if responses.min() > trials["stimulus"].max() or responses.max() < trials["stimulus"].min():
        raise InputError("The responses and the stimuli do not overlap. Give both on the same scale.")
