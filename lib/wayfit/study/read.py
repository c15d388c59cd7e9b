"""All that a config's `data` names: the study, what was noticed in it, and its participants."""

from dataclasses import dataclass

import pandas as pd

from wayfit.config.data import Data
from wayfit.study.assemble import assemble_study
from wayfit.study.participants import read_participants
from wayfit.study.quality import quality_table
from wayfit.study.study import Study
from wayfit.tables.logs import notice_near_misses
from wayfit.tables.notices import Notices


@dataclass(frozen=True, eq=False)
class StudyReading:
    study: Study
    quality: pd.DataFrame
    """participant, phase, trial, problem, action, count, detail."""
    participants: pd.DataFrame | None
    """participant, column, group, value: see `wayfit.study.participants`."""


def read_study(data: Data) -> StudyReading:
    """Each table is a path, a pattern or a DataFrame."""
    notices = Notices()
    return finish_reading(data, assemble_study(data, notices), notices.table())


def finish_reading(data: Data, study: Study, noticed: pd.DataFrame | None) -> StudyReading:
    """All that the fits do not depend on."""
    notices = Notices()
    notice_near_misses(data.steps, data.files(), notices)
    participants = None if data.participants is None else read_participants(data, study.participants, notices)
    return StudyReading(study, quality_table(study, [notices.table(), noticed]), participants)
