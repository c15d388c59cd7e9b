"""Phrases that the population model's sentences share."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wayfit.study.study import ONLY_PHASE
from wayfit.words.labels import model_label, parameter_symbol
from wayfit.words.numbers import Row, counted, interval, joined, number, p_text

# How the hybrid and the navigator each measure the pull of the map.
MAP = {"hybrid": "map_weight", "navigator": "map"}
MOST_SENTENCES, MOST_NAMED = 24, 3


def the_model(model: str) -> str:
    return f"the {model}" if model in MAP else f"the model {model_label(model)}"


def the_quantity(parameter: str) -> str:
    symbol = parameter_symbol(parameter)
    named = {
        "goal_pull": "the goal's pull",
        "map": "the map's weight",
        "map_weight": f"the map's weight {symbol}",
        "learned_weight": f"the learned values' weight {symbol}",
    }
    return named.get(parameter, f"the {symbol}" if symbol.startswith("weight of") else symbol)


def the_level(factor: str, level: str) -> str:
    """Levels are often plain words, such as "before", or bare numbers."""
    return f"{factor.replace('_', ' ')} {level}"


def in_phase(phase: str) -> str:
    return "" if phase == ONLY_PHASE else f" in phase {phase}"


def first_few(names: Sequence[str]) -> str:
    extra = len(names) - MOST_NAMED
    return joined([*names[:MOST_NAMED], counted(extra, "other")] if extra > 1 else names)


def with_interval(row: Row, symbol: str) -> str:
    digits = int(np.clip(1 - np.floor(np.log10(row["ci_high"] - row["ci_low"])), 2, 8))
    parts = [
        f"{symbol} = {number(row['estimate'], digits)}",
        f"95% CI {interval(row['ci_low'], row['ci_high'], digits)}",
    ]
    parts += [] if pd.isna(row.get("p")) else [p_text(row["p"])]
    parts += (
        [f"corrected {p_text(row['p_holm'])}"] if row.get("p_holm", 0) > max(row.get("p", 0), 0.001) else []
    )
    return ", ".join(parts)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
