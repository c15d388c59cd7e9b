"""The user's files that a run depends on: their hashes, and whether they change while it runs."""

import json
from collections.abc import Iterable
from pathlib import Path

from wayfit.errors import InputError
from wayfit.models.names import MIX_FILE, PAPER_MODELS, rival_files
from wayfit.models.own.beside import files_of
from wayfit.running.files import find_files, write_text
from wayfit.running.fingerprints import PACKAGE, code_hash, file_hash
from wayfit.running.records import WATCHED

# Each file's size, date and hash when the run was planned.
_seen: dict[str, tuple[int, int, str]] = {}


def watch(file: Path) -> str:
    """Its hash."""
    if str(file) not in _seen:
        try:
            _seen[str(file)] = (file.stat().st_size, file.stat().st_mtime_ns, file_hash(file))
        except OSError as error:
            raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    return _seen[str(file)][2]


def data_hashes(patterns: Iterable[str | None]) -> dict[str, str]:
    """The hash of each file that these paths or patterns name."""
    return {str(path): watch(path) for pattern in patterns if pattern for path in find_files(pattern)}


def model_files(entries: Iterable[str]) -> list[Path]:
    """The paper's own models are left out, as whatever fits or simulates imports them."""
    declared = [
        file for entry in entries if entry not in PAPER_MODELS for file in rival_files([entry]).values()
    ]
    return [file for model in declared for file in ([model] if PACKAGE in model.parents else files_of(model))]


def model_hash(entries: Iterable[str]) -> str:
    files = model_files(entries)
    own = [file for file in files if PACKAGE not in file.parents]
    # The user's model can reach the strategies without importing them.
    return code_hash(*files, *([MIX_FILE] if own else [])) + "".join(watch(file)[:16] for file in own)


def note_watched(results: Path) -> None:
    """For the jobs, each of which looks at these files again before it vouches for its results."""
    write_text(json.dumps(_seen), results / WATCHED)
