"""A lock between processes. SQLite's is the system's, which ends with its process, on any platform."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal


@contextmanager
def locking(file: Path, patience: float) -> Iterator[Literal["held", "busy", "unavailable"]]:
    """Waits up to `patience` seconds. Some disks have no locks."""
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():  # it may be another user's
        file.touch()
    with closing(sqlite3.connect(file, timeout=patience)) as connection:
        state: Literal["held", "busy", "unavailable"] = "held"
        try:
            connection.execute("PRAGMA journal_mode = OFF").execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            state = "busy" if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else "unavailable"
        yield state
