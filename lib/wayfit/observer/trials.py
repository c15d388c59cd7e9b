"""A user's localisation trials, checked for fitting."""

import numpy as np
import pandas as pd

from wayfit.companions.quality import SOURCE_COLUMN, in_participant_order, keep_usable, notes
from wayfit.config.observer import Observer
from wayfit.errors import InputError
from wayfit.tables.problems import Problems
from wayfit.tables.read import Column, Source, read_table

COLUMNS = (
    Column("participant"),
    Column("stimulus", "number"),
    Column("response", "number", may_be_blank=True),
    SOURCE_COLUMN,
)
FEWEST_RESPONSES = 5  # more than any model has parameters
FAR = 10  # times the span of the middle 80% of values


def read_responses(source: Source, settings: Observer) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The answered trials, and what was noticed. No model depends on their order."""
    table = read_table(
        source, COLUMNS, {str(ours): theirs for ours, theirs in settings.columns.items()}, title="trials"
    )
    answered = table[table["response"].notna() & ~table["response"].isin(settings.missed)]
    people = answered.groupby("participant", observed=True)
    left_out = {
        f"fewer than {FEWEST_RESPONSES} responses": people.size() < FEWEST_RESPONSES,
        "only one stimulus, which gives no slope": people["stimulus"].nunique() < 2,
        "always the same response": people["response"].nunique() < 2,
    }
    kept, quality = keep_usable(table, answered, left_out)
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


def _check_range(trials: pd.DataFrame, settings: Observer) -> None:
    problems, responses = Problems(), trials["response"].to_numpy()
    code = "List a code for a missed response under `observer`, as in `missed: [999]`"
    if settings.response_range:
        low, high = settings.response_range
        advice = f"outside `response_range`, [{low:g}, {high:g}]. {code}, or widen the range"
        problems.add_cells(trials, "response", (responses < low) | (responses > high), advice)
    else:
        # The range comes from the responses, so one stray code would change every listener's fit.
        pooled = np.concatenate([responses, trials["stimulus"]])
        low, high = np.quantile(pooled, [0.1, 0.9])
        far = np.abs(responses - np.median(pooled)) > FAR * (high - low)
        advice = f"far from the rest. {code}, or give `response_range` if it is real"
        problems.add_cells(trials, "response", far & (high > low), advice)
    problems.stop_if_any()
    if responses.min() > trials["stimulus"].max() or responses.max() < trials["stimulus"].min():
        raise InputError("The responses and the stimuli do not overlap. Give both on the same scale.")
