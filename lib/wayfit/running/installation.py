"""Where the workflow's files are, and which versions are installed.

The wheel's build hook runs this file too, so it imports only the standard library.
"""

import hashlib
import platform
import re
import shutil
import subprocess
import tomllib
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the workflow inside the package. A checkout has it at the top.
WORKFLOW = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]


def version() -> str:
    return _project()["version"]


def commit() -> str | None:
    """With "-dirty" after it if tracked files were edited. None for a copy that has lost its history."""
    if (note := WORKFLOW / "commit.txt").is_file():
        return note.read_text(encoding="utf-8")
    # Git would otherwise answer for any repository that this folder happens to be in.
    if not (WORKFLOW / ".git").exists() or not shutil.which("git"):
        return None
    command = ["git", "--no-optional-locks", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    return subprocess.run(command, cwd=WORKFLOW, capture_output=True, text=True).stdout.strip() or None


def package_versions() -> dict[str, str]:
    """Python, and each package that wayfit asks for by name."""
    versions = {"python": platform.python_version()}
    for requirement in _project()["dependencies"]:
        name = re.split(r"[^\w.-]", requirement)[0]
        with suppress(metadata.PackageNotFoundError):  # some are for one system only
            versions[name] = metadata.version(name)
    return versions


@cache
def packages_hash() -> str:
    return hashlib.sha256(repr(package_versions()).encode()).hexdigest()[:8]


@cache
def _project() -> dict[str, Any]:
    return tomllib.loads((WORKFLOW / "pyproject.toml").read_text(encoding="utf-8"))["project"]
