"""Build .venv from the lock file, unless it is up to date. This is `make setup`, for systems without make too.

Old Pythons must be able to read this file, so that it can tell them that they are too old.
"""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LOCK = ROOT / "envs" / "lock.txt"
PROJECT = ROOT / "pyproject.toml"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "built-from.txt"


def required_python() -> str:
    return re.findall(r'requires-python = ">=([\d.]+)', PROJECT.read_text("utf-8"))[0]


def create_environment() -> None:
    this, needed = f"{sys.version_info.major}.{sys.version_info.minor}", required_python()
    if this != needed:
        command = f"py -{needed} tools/set_up.py" if os.name == "nt" else f"make PYTHON=python{needed}"
        sys.exit(f"wayfit needs Python {needed} but this is {this}, so run it with that, as in `{command}`.")
    subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)], check=True)


def set_up() -> None:
    wanted = [
        str(ROOT),
        required_python(),
        hashlib.sha256(LOCK.read_bytes() + PROJECT.read_bytes()).hexdigest(),
    ]
    built = STAMP.read_text("utf-8").splitlines() if STAMP.exists() else []
    # An environment's commands hold its own path and its Python, so neither can be mended.
    if (built and built[:2] != wanted[:2]) or not PYTHON.exists():
        create_environment()
    elif built == wanted:
        return
    if not any(PYTHON.parent.glob("pip*")):  # another tool made it, or its making was cut short
        subprocess.run([str(PYTHON), "-m", "ensurepip"], check=True)
    print("Installing wayfit and its locked dependencies in .venv. This takes a few minutes.", flush=True)
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    subprocess.run([*install, "--requirement", str(LOCK)], check=True)
    subprocess.run([*install, "--editable", str(ROOT)], check=True)
    STAMP.write_text("\n".join(wanted), "utf-8")


if __name__ == "__main__":
    try:
        set_up()
    except subprocess.CalledProcessError:
        sys.exit("Could not build .venv, for the reason above.")
