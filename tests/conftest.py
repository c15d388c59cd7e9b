import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.whole_run import whole_run  # noqa: F401

ROOT = Path(__file__).parents[1]
# Tests run side by side, and BLAS threads that wait for a busy core slow SciPy's optimisers many times over.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def real_data():
    """The folder of public data sets, which are not ours to ship."""
    folder = Path(os.getenv("WAYFIT_REAL_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public data sets are not here: set WAYFIT_REAL_DATA to their folder")
    return folder


@pytest.fixture(scope="session")
def snakemake():
    """Runs the workflow in a folder, on the config.yaml there, and returns all that it printed."""

    def run(folder, *arguments, succeeds=True, config="config.yaml", cores=2):
        command = [sys.executable, "-m", "snakemake", *arguments, "--snakefile", ROOT / "Snakefile"]
        command += ["--cores", str(cores), *(["--configfile", config] if config else [])]
        done = subprocess.run(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        assert "Traceback" not in done.stdout, done.stdout
        return done.stdout

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.getenv("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report
