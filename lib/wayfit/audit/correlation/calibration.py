"""The calibrated tests of r(ω, θ): in each phase, and between phases."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wayfit.audit.correlation.recombination import Recombiner, fisher_z
from wayfit.audit.correlation.verdicts import CANNOT_TELL, DIFFERENCE_VERDICTS, LINK_VERDICTS
from wayfit.audit.estimates.hierarchical import FEWEST_PARTICIPANTS
from wayfit.audit.estimates.population import LINKED
from wayfit.running.seeds import generator
from wayfit.stats.analysis import correlation_differences
from wayfit.stats.criteria import POWER, SIGNIFICANCE
from wayfit.stats.fitted import only_product_identified, phases_of
from wayfit.stats.guarded import Row, correlation
from wayfit.stats.published import UNDEFINED
from wayfit.stats.wording import parameter_symbol, too_few

TAILS = (SIGNIFICANCE / 2, 1 - SIGNIFICANCE / 2)
MISFIT = 4.0
"""A summary of the real fits that lies this many SDs from the null cohorts' is reported."""
_NULL = ["null_mean", "null_low", "null_high"]
_TEST = ["p_naive", "p_calibrated", "verdict", "power", "link_for_power", *_NULL]
_OFTEN_CONSTANT = "ω or θ is the same for everyone in most simulated cohorts"


@dataclass(frozen=True, eq=False)
class Calibration:
    correlation: pd.DataFrame
    """One row for each phase."""
    differences: pd.DataFrame
    """One row for each pair of phases."""
    response: pd.DataFrame
    """For each phase and true link: the fitted r's mean and 95% range, and the share of cohorts found linked."""


def calibrate(fits: pd.DataFrame, refits: pd.DataFrame, *, seed: int, link_for_power: float) -> Calibration:
    """`fits` are the hybrid's plain fits, never the hierarchical estimates. `refits` is from `refit_cohorts`."""
    rows, response = [], []
    for phase in phases_of(fits):
        row, curve = _test_phase(fits[fits["phase"] == phase], refits, seed, link_for_power)
        rows.append({"phase": phase} | row)
        response += [{"phase": phase} | point for point in curve]
    naive = correlation_differences(fits.assign(unidentified=only_product_identified(fits)))
    pairs = [
        _test_pair({str(name): value for name, value in test.items()}, fits, refits, seed, link_for_power)
        for test in naive.to_dict("records")
    ]
    pair_columns = ["phase_a", "phase_b", "r_a", "r_b", "difference", *_TEST, "common_link", "n", "undefined"]
    return Calibration(
        pd.DataFrame(rows, columns=["phase", "r", *_TEST, "n", "n_cohorts", "undefined", "misfit"]),
        pd.DataFrame(pairs, columns=pair_columns),
        pd.DataFrame(response, columns=["phase", "link", "r_mean", "r_low", "r_high", "power", "n_cohorts"]),
    )


def doubled_tail(observed: float, null: np.ndarray) -> float:
    """Twice the smaller tail, with the observed value counted as one of the null's."""
    return min(2 * (1 + min((null <= observed).sum(), (null >= observed).sum())) / (1 + len(null)), 1.0)


def _test_phase(fits: pd.DataFrame, refits: pd.DataFrame, seed: int, link: float) -> tuple[Row, list[Row]]:
    phase, fits = fits["phase"].iloc[0], fits.set_index("participant").sort_index()
    naive = correlation(fits["omega"], fits["theta"])
    row = {"r": naive["r"], "p_naive": naive["p"], "n": naive["n"], "misfit": ""}
    if reason := _obstacle(naive):
        return row | _undefined(reason), []
    pool = Recombiner(refits, [phase], list(fits.index))
    drawn = {
        at: _defined(pool.correlations(at, generator(seed, "recombine", phase, str(float(at)))))[0]
        for at in {*pool.links, -link, link}
    }
    if not all(map(len, drawn.values())):
        return row | _undefined(_OFTEN_CONSTANT), []
    low, high = np.quantile(drawn[0], TAILS)
    found = {at: np.mean((r < low) | (r > high)) for at, r in drawn.items()}
    # Power counts only findings in the right direction.
    power = min(np.mean(drawn[-link] < low), np.mean(drawn[link] > high))
    curve = [
        {"link": at, "power": found[at], "n_cohorts": count}
        | _spread(drawn[at], ["r_mean", "r_low", "r_high"])
        for at, count in zip(pool.links, pool.counts, strict=True)
    ]
    unlinked = pool.values[0][:, np.repeat(pool.links, pool.counts) == 0]
    row |= {"n_cohorts": unlinked.shape[1], "link_for_power": link, "misfit": _misfit(fits, unlinked)}
    return row | _judge(naive["r"], drawn[0], power, LINK_VERDICTS), curve


def _test_pair(naive: Row, fits: pd.DataFrame, refits: pd.DataFrame, seed: int, link: float) -> Row:
    row, phases = naive | {"p_naive": naive["p"]}, [naive["phase_a"], naive["phase_b"]]
    if reason := _obstacle(naive):
        return row | _undefined(reason)
    a, b = (set(fits.loc[fits["phase"] == phase, "participant"]) for phase in phases)
    pool, random = Recombiner(refits, phases, sorted(a & b)), generator(seed, "recombine", *phases)
    drawn = {at: _defined(pool.correlations(at, random)) for at in sorted({*pool.links, -link, link})}
    if not all(r.size for r in drawn.values()):
        return row | _undefined(_OFTEN_CONSTANT)
    at_links = [drawn[at] for at in pool.links]
    common = _common_link(np.array([[naive["r_a"]], [naive["r_b"]]]), pool.links, at_links)[0]
    null = _defined(pool.correlations(common, random))
    if not null.size:
        return row | _undefined(_OFTEN_CONSTANT)

    # Power against opposite links. The two phases come from different cohorts, so they are independent here.
    limits = np.array([np.quantile(r[0] - r[1], TAILS) for r in at_links]).T
    size, powers = min(r.shape[1] for r in drawn.values()), []
    for sign, limit in zip((-1, 1), limits, strict=True):
        r = np.array([drawn[sign * link][0, :size], drawn[-sign * link][1, :size]])
        critical = np.interp(_common_link(r, pool.links, at_links), pool.links, limit)
        powers.append(np.mean(sign * (r[0] - r[1] - critical) > 0))
    row |= {"common_link": common, "link_for_power": link}
    return row | _judge(naive["difference"], null[0] - null[1], min(powers), DIFFERENCE_VERDICTS)


def _common_link(observed: np.ndarray, links: np.ndarray, at_links: Sequence[np.ndarray]) -> np.ndarray:
    """For each column of two fitted correlations, the one true link that gives the nearest pair on average."""
    grid = np.linspace(links[0], links[-1], 161)
    means = np.array([r.mean(axis=1) for r in at_links]).T
    expected = np.array([np.interp(grid, links, mean) for mean in means])
    variance = np.mean([fisher_z(r).var(axis=1) for r in at_links], axis=0)
    gaps = fisher_z(observed)[:, :, None] - fisher_z(expected)[:, None]
    return grid[(gaps**2 / variance[:, None, None]).sum(axis=0).argmin(axis=1)]


def _judge(observed: float, null: np.ndarray, power: float, verdicts: dict[int, str]) -> Row:
    """The direction is from the null's centre, so a negative r can show a positive link."""
    p = doubled_tail(observed, null)
    sign = int(np.sign(observed - np.median(null))) if p < SIGNIFICANCE else 0
    verdict = verdicts[sign] if sign or power >= POWER else CANNOT_TELL
    return {"p_calibrated": p, "verdict": verdict, "power": power, "undefined": ""} | _spread(null, _NULL)


def _spread(values: np.ndarray, names: Sequence[str]) -> Row:
    return dict(zip(names, [values.mean(), *np.quantile(values, TAILS)], strict=True))


def _obstacle(naive: Row) -> str:
    """With nobody at all, the naive test knows the cause, such as there being one phase."""
    is_small = 0 < naive["n"] < FEWEST_PARTICIPANTS
    return too_few(naive["n"], FEWEST_PARTICIPANTS) if is_small else naive["undefined"]


def _undefined(reason: str) -> Row:
    return {"verdict": UNDEFINED, "undefined": reason}


def _defined(r: np.ndarray) -> np.ndarray:
    """The cohorts that have a correlation, as the real one does, or none if they are the exception."""
    defined = np.isfinite(r).all(axis=0)
    return r[:, defined & (defined.mean() >= 0.5)]


def _misfit(fits: pd.DataFrame, unlinked: np.ndarray) -> str:
    """Where the null cohorts' fits do not resemble the real ones, which casts doubt on the null."""
    notes = []
    for name, simulated in zip(LINKED, unlinked, strict=True):
        values = simulated[np.isfinite(simulated)]
        squares, n = (values - values.mean()) ** 2, len(fits)
        mean, sd, symbol = fits[name].mean(), fits[name].std(), parameter_symbol(name)
        if abs(mean - values.mean()) > MISFIT * values.std() / np.sqrt(n):
            notes.append(f"the mean of {symbol} is {mean:.3g} against {values.mean():.3g} simulated")
        if abs(sd**2 - squares.mean()) > MISFIT * squares.std() / np.sqrt(n):
            notes.append(f"the SD of {symbol} is {sd:.3g} against {values.std():.3g} simulated")
    return ", and ".join(notes)
