"""What a job has to tell the user. It waits in a file for the end of the run, as the job may be on another node."""

import errno
import json
import shutil
import sys
import traceback
from pathlib import Path
from typing import NamedTuple

from wayfit.errors import InputError
from wayfit.running.files import write_text

NOTICES = "work/notices"
LEAST_FREE_BYTES = 1_000_000
DISK_IS_FULL = "The disk that holds the results is full. Free some space, and run the same command again."


class Notice(NamedTuple):
    text: str
    refuses_input: bool = False


def leave_notice(notice: Notice, results: Path, key: str) -> None:
    try:
        write_text(json.dumps(notice), results / NOTICES / f"{key}.json")
    except OSError:
        if not disk_is_full(results):  # the run says that itself
            print(f"\n{notice.text}\n", file=sys.stderr)


def disk_is_full(results: Path) -> bool:
    return shutil.disk_usage(results).free < LEAST_FREE_BYTES


def take_notices(results: Path) -> list[Notice]:
    """Each once, however many jobs left it."""
    files = sorted((results / NOTICES).glob("*.json"), key=lambda file: file.stat().st_mtime)
    notices = [Notice(*json.loads(file.read_bytes())) for file in files]
    for file in files:
        file.unlink()
    return list(dict.fromkeys(notices))


def plain_message(error: BaseException) -> str | None:
    """For what the user can put right. None for a fault in wayfit."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory. Use fewer `--cores`, more `shards`, or a smaller study."
    code = getattr(error, "errno", None)
    if code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return DISK_IS_FULL
    if code in (errno.EACCES, errno.EPERM, errno.EROFS):
        return (
            f"wayfit is not allowed to use {Path(getattr(error, 'filename', None) or '.').resolve()}. It may be "
            "read-only, or open in another program. To work in another folder, add `--directory FOLDER`."
        )
    return None


def account_of(error: BaseException, rule: str) -> str:
    return plain_message(error) or f"The job {rule} failed:\n{''.join(traceback.format_exception(error))}"
