"""The fits with and without each strategy. Nothing is simulated."""

from functools import partial

import numpy as np
import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.evidence.ceiling import held_out_nll
from wayfit.audit.evidence.forms import forms_in
from wayfit.audit.evidence.losses import split_phases, strategy_losses
from wayfit.audit.prediction.held_out import pools
from wayfit.audit.tasks import Tables, Task
from wayfit.config.method import Method
from wayfit.fitting.pooled import fit_pooled
from wayfit.models.strategies.mix import FEATURES
from wayfit.study.study import Study


def tasks(audited: AuditedStudy) -> list[Task]:
    """People share a prior only with their own group, or one group's map would be lent to the other."""
    study, groups = audited.study, groups_of(audited)
    cell = groups.groupby(list(groups), dropna=False).ngroup().to_numpy() if len(groups.columns) else 0
    cell = np.broadcast_to(cell, len(groups))
    return [
        partial(_weigh, pool, audited.fitted.method)
        for number in np.unique(cell)
        for pool in pools(study.select(cell == number))
    ]


def groups_of(audited: AuditedStudy) -> pd.DataFrame:
    """By participant, with a column for each of `statistics.groups`."""
    names, table = audited.study.participants, audited.participants
    if table is None or not audited.statistics.groups:
        return pd.DataFrame(index=names)
    wide = table.pivot(index="participant", columns="column", values="group").replace("", np.nan)
    return wide.reindex(index=names, columns=audited.statistics.groups)


def _weigh(pool: Study, method: Method) -> Tables:
    navigator = np.array([any(form is own for own in FEATURES.values()) for _, form in forms_in(pool.maze)])
    losses, ceilings = [], []
    for split in split_phases(pool, method):
        full = fit_pooled(split.training, np.ones(len(navigator), bool))
        losses.append(strategy_losses(split, full))
        ceilings.append(held_out_nll(split, full, navigator))
    found = {"losses": losses, "ceiling": ceilings}
    return {name: pd.concat(tables, ignore_index=True) for name, tables in found.items() if tables}
