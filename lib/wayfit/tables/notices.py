"""What reading changed or noticed, by code. `study/quality.py` has the words, so rewording refits nothing."""

from enum import Enum, auto
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

_FILE = "notices.arrow"
COLUMNS = {
    "participant": "str",
    "phase": "str",
    "trial": "Int64",
    "notice": "str",
    "count": "int64",
    "detail": "str",
}
_NO_ROWS = pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS)


class Notice(Enum):
    ENCODING = auto()
    SHEET_NOT_READ = auto()
    HIDDEN_ROWS = auto()
    FILE_NOT_MATCHED = auto()
    NOT_A_TRIAL = auto()
    FILTERED = auto()
    LEFT_OUT = auto()
    NO_STEPS = auto()
    OUTCOME_NOT_USED = auto()
    RENUMBERED = auto()
    STEP_GAP = auto()
    REPEATED = auto()
    NO_POSITION = auto()
    UNLIKELY = auto()
    NO_ZONE = auto()
    JUMP = auto()
    OUTSIDE = auto()
    PAST_RIM = auto()
    BEYOND_WALL = auto()
    BOUNDARY_NOISE = auto()
    FILLED_IN = auto()
    GUESSED = auto()
    OVERSHOOT = auto()
    NO_DOOR_PAST_GOAL = auto()
    NOT_REWARDED = auto()
    REWARDED_ELSEWHERE = auto()


class Notices:
    """Gathered as the tables are read."""

    def __init__(self) -> None:
        self.headers: set[str] = set()
        """The user's headers that were read as one of our columns."""
        self._tables: list[pd.DataFrame] = []
        self._details: list[tuple[str, int, str]] = []

    def add(self, notice: Notice, detail: str, count: int = 1) -> None:
        """About no participant in particular."""
        self._details.append((notice.name, count, detail))

    def about(self, notice: Notice, subjects: pd.DataFrame, count: Any = 1, detail: Any = "") -> None:
        """A row for each of these participants or trials."""
        if len(subjects):
            self._tables.append(notice_rows(notice.name, subjects, count, detail))

    def by_trial(self, notice: Notice, trials: pd.DataFrame, counts: np.ndarray) -> None:
        self.about(notice, trials[counts > 0], counts[counts > 0])

    def table(self) -> pd.DataFrame:
        general = pd.DataFrame(list(dict.fromkeys(self._details)), columns=["notice", "count", "detail"])
        first = notice_rows(general["notice"], general, general["count"], general["detail"])
        return pd.concat([first, *self._tables], ignore_index=True)

    def save(self, folder: str | Path) -> None:
        self.table().to_feather(Path(folder) / _FILE)


def load_notices(folder: str | Path) -> pd.DataFrame | None:
    """None for a simulated study, which was never read."""
    path = Path(folder) / _FILE
    return pd.read_feather(path) if path.exists() else None


def notice_rows(name: Any, subjects: pd.DataFrame, count: Any = 1, detail: Any = "") -> pd.DataFrame:
    if not len(subjects):  # most are, and building one takes as long as reading a small file
        return _NO_ROWS.copy()
    rows = subjects.reindex(columns=["participant", "phase", "trial"]).reset_index(drop=True)
    rows = rows.assign(notice=name, count=count, detail=detail)
    return rows.astype(COLUMNS).fillna({"participant": "", "phase": ""})
