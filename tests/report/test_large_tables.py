from wayfit.report import results as loading
from wayfit.report.page import write_up


def test_the_tables_with_a_row_for_every_move_are_never_read(whole_run, monkeypatch):
    read, read_result = set(), loading.read_result
    monkeypatch.setattr(loading, "read_result", lambda path: read.add(path.name) or read_result(path))
    write_up(loading.load_results(whole_run.config, whole_run.results, whole_run.results.rglob("*.csv")))
    assert "fits.csv" in read
    assert not read & {"regressors.csv", "steps.csv"}
