"""Cells as numbers."""

import numpy as np
import pandas as pd


def numbers_or_nan(text: pd.Series) -> np.ndarray:
    return pd.to_numeric(text, errors="coerce").to_numpy(float)
