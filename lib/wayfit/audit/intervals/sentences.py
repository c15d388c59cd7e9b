"""How far the participants' intervals can be trusted."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from wayfit.audit.tasks import Tables
from wayfit.config.schema import Config
from wayfit.words.labels import parameter_symbol
from wayfit.words.numbers import counted, joined, listed, percent
from wayfit.words.passage import Passage

CLAIMED, POOR = 0.95, 0.9
FEWEST_FOR_CAUSE = 15
MOST_NAMED = 8
METHODS = (
    "Each participant's 95% intervals came from the profile likelihood (Venzon & Moolgavkar, 1988), and their "
    "coverage was measured on simulated agents."
)


def passages(tables: Tables, config: Config) -> list[Passage]:
    coverage = tables["interval_coverage"]
    if coverage.empty:
        return [
            Passage(
                "intervals", sentences=["The bounds fix every parameter, so there is nothing to estimate."]
            )
        ]
    shares = " to ".join(dict.fromkeys(map(percent, coverage["coverage"].agg(["min", "max"]))))
    wide = listed(_cells(coverage[coverage["median_share_of_range"] > 0.5]), MOST_NAMED)
    sentences = [
        f"The 95% profile intervals held the true value for {shares} of "
        f"{counted(coverage['n_agents'].max(), 'simulated agent')}.",
        *_shortfalls(coverage),
        f"The typical interval spanned over half of the allowed range for {wide}."
        if wide
        else "The typical interval spanned at most half of the allowed range for every parameter.",
    ]
    return [Passage("intervals", _answer(coverage), sentences, METHODS)]


def _answer(coverage: pd.DataFrame) -> str:
    is_wide = (coverage["median_share_of_range"] > 0.5).groupby(coverage["parameter"], sort=False).any()
    is_poor = (coverage["ci_high"] < CLAIMED) & (coverage["coverage"] < POOR)
    wide, poor = (
        joined(map(parameter_symbol, names))
        for names in (is_wide.index[is_wide], coverage.loc[is_poor, "parameter"].unique())
    )
    width = (
        f"over half of the range for {wide} in at least one phase" if wide else "at most half of each range"
    )
    return f"One participant's intervals typically span {width}{f', and are too narrow for {poor}' if poor else ''}."


def _shortfalls(coverage: pd.DataFrame) -> Iterator[str]:
    def named(rows: pd.DataFrame) -> str:
        return listed(_cells(rows) + " (" + rows["coverage"].map(percent) + ")", MOST_NAMED)

    clear, low = coverage["ci_high"] < CLAIMED, coverage["coverage"] < POOR
    if len(poor := coverage[clear & low]):
        yield f"They cannot be relied on for {named(poor)}."
        yield from _cause(poor)
    if (clear & ~low).any():
        yield f"They are a little too narrow for {named(coverage[clear & ~low])}."
    if (low & ~clear).any():
        yield f"They may be too narrow for {named(coverage[low & ~clear])}, but that takes more agents to tell."


def _cause(poor: pd.DataFrame) -> Iterator[str]:
    """A difference in learning between phases is blamed if removing it closes half of the gap or more."""
    tried = poor[poor["n_same_learning"] >= FEWEST_FOR_CAUSE]
    if tried.empty and poor["n_same_learning"].any():
        yield "Learning that differs between phases can cause this, but it takes more agents to tell."
        return
    if len(tried):
        control = np.average(tried["coverage_same_learning"], weights=tried["n_same_learning"])
        result = f"For agents who keep one α and λ in every phase, these held {percent(control)} of the time"
        if control >= (tried["coverage"].mean() + CLAIMED) / 2:
            yield (
                f"{result}: replaying all earlier trials with the scored phase's values biases the fit of anyone "
                "whose learning differs between phases."
            )
            return
        yield f"{result}, so a difference in learning between phases does not explain it."
    yield "Such intervals assume many informative choices and a true value away from the bounds."


def _cells(rows: pd.DataFrame) -> pd.Series:
    return rows["parameter"].map(parameter_symbol).astype(str) + " in " + rows["phase"]
