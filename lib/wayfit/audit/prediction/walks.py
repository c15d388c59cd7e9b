"""Predictive checks: each fitted model walks the participants' own trials, making its own choices."""

from functools import partial

import pandas as pd

from wayfit.audit.fitted_study import FittedStudy
from wayfit.audit.prediction.habits import count_habits, curve_widths
from wayfit.audit.prediction.held_out import predict_held_out
from wayfit.audit.rewalk import tile_study, tile_table, untile_table
from wayfit.audit.tasks import Tables, Task
from wayfit.models.model import Model
from wayfit.study.study import Study

AGENTS = 450  # for each model, and at least one for each participant
VISITS_PER_TASK, MOST_VISITS_AT_ONCE = 120_000, 500_000
_CELL = ["participant", "phase", "measure", "from_trial"]


def prediction_tasks(fitted: FittedStudy) -> list[Task]:
    """The held-out fits, the participants' own habits, and each model's."""
    study, copies, widths = fitted.study, range(fitted.copies(AGENTS)), curve_widths(fitted.study)
    tasks: list[Task] = [lambda: {"predicted": predict_held_out(study, fitted.method, fitted.extra_models)}]
    for part in study.batches(max(VISITS_PER_TASK // len(copies), 1)):
        tasks.append(partial(_observe, part, widths))
        tasks += [partial(_imitate, fitted, model, part, copies, widths) for model in fitted.models.values()]
    return tasks


def _observe(part: Study, widths: dict[str, int]) -> Tables:
    return {"observed": _values(count_habits(part, widths))}


def _imitate(fitted: FittedStudy, model: Model, part: Study, copies: range, widths: dict[str, int]) -> Tables:
    fits = fitted.fits_of(model.name, part)
    at_once, counts = max(MOST_VISITS_AT_ONCE // len(part.visits), 1), []
    for some in (copies[first : first + at_once] for first in range(0, len(copies), at_once)):
        walked = fitted.walk(
            tile_study(part, some), model, tile_table(fits, some), f"predictive {model.name}"
        )
        counts += [_values(count_habits(batch, widths)) for batch in walked.batches()]
    # Each copy's value first, as for a participant: pooling their moves would favour the copies that wander.
    values = untile_table(pd.concat(counts))
    means = values.groupby(_CELL, sort=False, as_index=False)["value"].mean()
    return {"imitated": means.merge(fits[["participant", "phase"]]).assign(model=model.name)}


def _values(counts: pd.DataFrame) -> pd.DataFrame:
    return counts[_CELL].assign(value=counts["total"] / counts["count"]).dropna(subset="value")
