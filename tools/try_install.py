"""Install wayfit as users do, outside the checkout and under a path with a space, and run it.

From a wheel, made read-only, it runs and verifies the whole default study. From a git URL, with the newest
packages that fit, it runs a study from `wayfit init`. `--quick` stops both at the target `check`.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from set_up import LOCK, PYTHON, ROOT, VENV

QUICK = "--quick" in sys.argv
# Root ignores permissions unless it gives up this right.
AS_A_USER = (
    ["setpriv", "--bounding-set=-dac_override"] if sys.platform == "linux" and os.geteuid() == 0 else []
)


def run(folder: Path, *command: object) -> str:
    print("$", *command, flush=True)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=environment | {"XDG_CACHE_HOME": str(folder / ".cache"), "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    if done.returncode:
        sys.exit(done.stdout)
    return done.stdout


def install(folder: Path, *what: object) -> Path:
    """The `wayfit` command of a new environment, which is never activated."""
    venv.create(folder / "env", with_pip=True)
    python = folder / "env" / PYTHON.relative_to(VENV)
    run(folder, python, "-m", "pip", "install", *what)
    return python.with_name("wayfit")


def try_wheel(folder: Path) -> None:
    run(ROOT, sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    wayfit = [*AS_A_USER, install(folder, *folder.glob("*.whl"), "--constraint", LOCK), "--cores", 8]
    (package,) = folder.glob("env/**/site-packages/wayfit")
    files = {package, *package.rglob("*")}
    for path in files:
        path.chmod(path.stat().st_mode & ~0o222)
    targets = ["check"] if QUICK else []
    run(folder, *wayfit, *targets)
    assert "Nothing to be done" in run(folder, *wayfit, *targets)
    assert {package, *package.rglob("*")} == files, "the install was not read-only"
    if not QUICK:
        results = folder / "results" / "paper"
        assert (results / "report.html").is_file()
        recorded = json.loads((results / "provenance.json").read_text(encoding="utf-8"))["commit"]
        assert recorded.startswith(run(ROOT, "git", "rev-parse", "HEAD").strip()), recorded
        print(run(folder, *wayfit, "verify", "--quiet"))


def try_git_url(folder: Path) -> None:
    wayfit = install(folder, f"git+{ROOT.as_uri()}")
    print(run(folder, wayfit, "--version"))
    run(folder, wayfit, "init")
    run(folder, wayfit, "--configfile", "config.yaml", "check" if QUICK else "paper")
    assert (folder / "results" / "my-study" / ("data" if QUICK else "") / "summary.txt").is_file()


if __name__ == "__main__":
    for trial in (try_wheel, try_git_url):
        with tempfile.TemporaryDirectory(prefix="wayfit trial ") as scratch:
            trial(Path(scratch))
    print("wayfit runs from a wheel and from a git URL.")
