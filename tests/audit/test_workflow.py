"""The rules of the audit and of planning."""

import re
import shutil

import pytest
import yaml

from tests.audit.small_studies import design
from tests.whole_run import PEOPLE, PHASES
from wayfit.audit.catalogue import CHECKS
from wayfit.tables.results import is_simulated, read_result


def planned(snakemake, folder, *targets):
    return set(re.findall(r"rule (\w+):", snakemake(folder, *targets, "--dry-run")))


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
def test_each_check_fills_its_tables_and_draws_its_figures(whole_run, check):
    for name in (*check.tables, *check.exports):
        table = read_result(whole_run.results / "audit" / f"{name}.csv")
        assert len(table), name
        assert is_simulated(table) == (name in check.of_agents), name
        assert set(table.get("participant", PEOPLE)) <= set(PEOPLE), name
        assert set(table.get("phase", PHASES)) <= set(PHASES), name
    for shown in check.shown:
        columns = set(read_result(whole_run.results / shown.source))
        assert set(shown.columns.split()) - {"ci", "phases"} <= columns
    for figure in check.figures:
        assert (whole_run.results / f"{figure.stem}.pdf").read_bytes().startswith(b"%PDF")
    assert check.name in set(read_result(whole_run.results / "audit" / "checks_sentences.csv")["part"])


def test_one_checks_table_runs_only_that_check(whole_run, snakemake, tmp_path):
    shutil.copytree(whole_run.folder, tmp_path / "study", ignore=shutil.ignore_patterns("results", ".*"))
    rules = planned(snakemake, tmp_path / "study", "results/awkward/audit/strategy_tests.csv")
    assert {rule for rule in rules if rule.startswith(("run_", "tabulate_"))} == {
        "run_strategy",
        "tabulate_strategy",
    }
    assert "fit_rival" not in rules


def test_planning_runs_on_a_simulated_design(snakemake, tmp_path):
    config = {
        "name": "plan",
        "data": {"grid": {"rows": 4, "cols": 4}, "goals": {"apple": 4, "pear": 13}},
        "simulation": design(6, [("fixed", 4), ("random", 8)]).model_dump(mode="json", exclude_defaults=True),
        "planning": {"participants": [12], "trial_multiples": [2], "studies": 1},
        "shards": 2,
    }
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(config))
    snakemake(tmp_path, "planning")
    results = tmp_path / "results" / "plan"
    power = read_result(results / "planning" / "power.csv")
    assert set(map(tuple, power[["participants", "trials", "n_studies"]].to_numpy())) == {(12, 24, 1)}
    tests = read_result(results / "planning" / "population_power.csv")
    assert {"overall", "within", "link", "link difference"} == set(tests["kind"])
    assert tests.query("parameter == 'omega'")["true_value"].notna().all()
    recovery = read_result(results / "planning" / "recovery.csv")
    assert dict(zip(recovery["phase"], recovery["trials"], strict=True)) == {"fixed": 8, "random": 16}
    assert "The population model finds" in (results / "planning" / "summary.txt").read_text(encoding="utf-8")
    assert (results / "figures" / "planning.png").is_file()
