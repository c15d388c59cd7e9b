"""The uncertainty of a share of simulations."""

import numpy as np
import pandas as pd
from statsmodels.stats.proportion import proportion_confint


def share_interval(count: pd.Series, total: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Clopper and Pearson's 95% interval. It is empty where nothing was simulated."""
    ends = proportion_confint(count.to_numpy(int), total.to_numpy(int).clip(1), method="beta")
    return np.where(total > 0, ends[0], np.nan), np.where(total > 0, ends[1], np.nan)
