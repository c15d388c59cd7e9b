import pytest

from wayfit.report.results import load_results


@pytest.fixture(scope="session")
def results(whole_run):
    return load_results(whole_run.config, whole_run.results, whole_run.results.rglob("*.csv"))


@pytest.fixture(scope="session")
def html(whole_run):
    return (whole_run.results / "report.html").read_text(encoding="utf-8")
