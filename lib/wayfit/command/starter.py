"""`wayfit init`: a small study to start from."""

import os
from pathlib import Path

from wayfit.errors import InputError
from wayfit.running.installation import WORKFLOW

SOURCES = [
    WORKFLOW / "workflow" / "starter" / "config.yaml",
    WORKFLOW / "examples" / "grid" / "steps.csv",
    WORKFLOW / "examples" / "grid" / "participants.csv",
]


def write_starter(folder: Path) -> list[str]:
    """The names of the files written. If any is there already, none is written."""
    if taken := [source.name for source in SOURCES if os.path.lexists(folder / source.name)]:
        raise InputError(
            f"{folder.resolve()} already has {', '.join(taken)}, so nothing was written. "
            "Name a new folder, as in `wayfit init my-study`."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in SOURCES:
            (folder / source.name).write_bytes(source.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}.") from None
    return [source.name for source in SOURCES]
