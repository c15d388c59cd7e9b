"""Factors that are crossed within a participant, such as session by drug. Each combination is a phase."""

import pandas as pd

from wayfit.errors import InputError
from wayfit.study.columns import FACTOR
from wayfit.study.study import ONLY_PHASE
from wayfit.tables.problems import listed

MOST_COMBINATIONS = 200


def cross_factors(trials: pd.DataFrame) -> tuple[pd.Series, pd.DataFrame]:
    """Each trial's phase, and the table for `Study.factors`."""
    columns = [name for name in trials if name.startswith(FACTOR)]
    if not columns:
        return trials["phase"], pd.DataFrame()
    for name in columns:
        if len(values := trials[name].cat.categories) < 2:
            raise InputError(
                f"`data.factors` names `{name.removeprefix(FACTOR)}`, which is always {listed(values)}."
            )
    if trials["phase"].cat.categories.tolist() != [ONLY_PHASE]:
        columns.insert(0, "phase")
    combination = trials.groupby(columns, observed=True).ngroup()
    levels = trials[columns].drop_duplicates().sort_values(columns)
    names = pd.Index([" / ".join(values) for values in levels.itertuples(index=False)], dtype=str)
    if len(names) > MOST_COMBINATIONS or not names.is_unique:
        raise InputError(
            f"`data.factors` makes {len(names):,} phases, such as {listed(names, 3)}. Each factor should have a few "
            "values, with no ` / ` in them."
        )
    levels = levels.set_axis(names).rename(columns=lambda name: name.removeprefix(FACTOR))
    levels.attrs = {}
    return pd.Series(pd.Categorical.from_codes(combination, names), trials.index), levels
