"""Which model fits best, on any table of fits with the columns participant, model and bic."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

TIE = 1e-6  # BICs closer than this differ by the optimiser's rounding alone
_MOST_ITERATIONS = 100_000


@dataclass(frozen=True)
class GroupSelection:
    """Random-effects model selection (Stephan et al., 2009; Rigoux et al., 2014). Arrays are by model."""

    counts: np.ndarray
    """The Dirichlet posterior over how often each model occurs in the population."""
    exceedance: np.ndarray
    """The probability that the model is the most frequent."""
    omnibus_risk: float
    """The probability that all the models are equally frequent."""

    @property
    def frequency(self) -> np.ndarray:
        return self.counts / self.counts.sum()

    @property
    def protected_exceedance(self) -> np.ndarray:
        return (1 - self.omnibus_risk) * self.exceedance + self.omnibus_risk / len(self.counts)


def compare_models(fits: pd.DataFrame, by: str | None = None) -> pd.DataFrame:
    """One row for each model, in the table's order; with `by` (such as "phase"), for each of its values too.

    A participant's rows for a model are summed. Only participants with every model count, and `n_left_out`
    says how many others there are. `ci_low` and `ci_high` are the 95% interval of `mean_bic`. `delta_bic` is
    the summed BIC above the best model's, and tied participants are split equally in `share_best`.
    """
    if by is not None:
        parts = fits.groupby(by, sort=False, observed=True)
        compared = pd.concat({name: compare_models(part) for name, part in parts}, names=[by])
        return compared.reset_index(by).reset_index(drop=True)
    bics = bic_by_participant(fits)
    table = pd.DataFrame(
        {"model": bics.columns, "n": len(bics), "n_left_out": fits["participant"].nunique() - len(bics)}
    )
    summed, mean = bics.sum(min_count=1).to_numpy(), bics.mean().to_numpy()
    margin = margin_of_mean(bics.std().to_numpy(), len(bics))
    selection = random_effects_selection(-bics.to_numpy() / 2)
    return table.assign(
        sum_bic=summed,
        delta_bic=summed - summed.min(),
        mean_bic=mean,
        ci_low=mean - margin,
        ci_high=mean + margin,
        share_best=best_fitted(bics).mean().to_numpy(),
        frequency=selection.frequency,
        exceedance=selection.exceedance,
        protected_exceedance=selection.protected_exceedance,
        omnibus_risk=selection.omnibus_risk,
    )


def bic_by_participant(fits: pd.DataFrame) -> pd.DataFrame:
    """Participants by models, summed over any further rows, for those who have all models equally often."""
    cells = fits[np.isfinite(fits["bic"])].groupby(["participant", "model"], sort=False, observed=True)["bic"]
    models = list(pd.unique(fits["model"]))
    sums, counts = (cell.unstack().reindex(columns=models) for cell in (cells.sum(), cells.size()))
    return sums[counts.eq(counts.max(axis=1), axis=0).all(axis=1)].astype(float)


def best_fitted(bics: pd.DataFrame) -> pd.DataFrame:
    """1 for each participant's best model and 0 for the rest. Tied models share the 1."""
    is_best = bics.le(bics.min(axis=1) + TIE, axis=0)
    return is_best.div(is_best.sum(axis=1), axis=0)


def margin_of_mean(sd: np.ndarray, n: np.ndarray | int) -> np.ndarray:
    """Half the width of a mean's 95% interval, by Student's t. NaN for fewer than two values."""
    return special.stdtrit(np.subtract(n, 1), 0.975) * sd / np.sqrt(np.maximum(n, 1))


def random_effects_selection(log_evidence: np.ndarray) -> GroupSelection:
    """From participants by models (−BIC/2, say), by variational Bayes with prior counts of 1."""
    n_models = log_evidence.shape[1]
    relative = log_evidence - log_evidence.max(axis=1, keepdims=True)
    evidence, counts = np.exp(relative), np.ones(n_models)
    for _ in range(_MOST_ITERATIONS):
        weights = np.exp(special.digamma(counts))
        totals = evidence @ weights
        earlier, counts = counts, 1 + weights * (evidence.T @ (1 / totals))
        if np.abs(counts - earlier).max() < 1e-9:
            break
    belief = evidence * weights / totals[:, None]
    log_beta = special.gammaln(counts).sum() - special.gammaln(counts.sum()) + special.gammaln(n_models)
    frequencies_differ = (belief * relative + special.entr(belief)).sum() + log_beta
    frequencies_equal = np.log(evidence.mean(axis=1)).sum()
    risk = float(special.expit(frequencies_equal - frequencies_differ))
    return GroupSelection(counts, _exceedance(counts), risk)


def _exceedance(counts: np.ndarray) -> np.ndarray:
    """A Dirichlet's largest share is the largest of independent gamma variables: integrate over its log."""
    exceedance = np.empty(len(counts))
    for model, count in enumerate(counts):
        ends = np.log([special.gammaincinv(count, 1e-15), special.gammainccinv(count, 1e-15)])
        log_x = np.linspace(ends[0], ends[1], 801)
        x = np.exp(log_x)
        density = np.exp(count * log_x - x - special.gammaln(count))
        others_below = special.gammainc(np.delete(counts, model)[:, None], x).prod(axis=0)
        exceedance[model] = np.trapezoid(density * others_below, log_x)
    return exceedance / exceedance.sum()
