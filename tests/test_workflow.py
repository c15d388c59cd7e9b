"""The workflow as its users run it. The whole default run is tried by tools/try_install.py."""

import re
from pathlib import Path

import pandas as pd
import pytest
import yaml

from benchmarks.studies import ROOT
from wayfit.running.records import read_records

PAPER = yaml.safe_load((ROOT / "config.yaml").read_text(encoding="utf-8"))
SMALL = {
    "name": "small",
    "data": PAPER["data"],
    "simulation": PAPER["simulation"]
    | {"participants": 10, "groups": {"a": {}, "b": {"shift": {"omega": 0.2}}}},
    "statistics": {"groups": ["group"]},
    "extra_models": ["hybrid_forward"],
}
FROM_FILES = {
    "name": "read back",
    "data": {table: f"results/small/data/{table}.csv" for table in ("steps", "doors", "goals")},
    "extra_models": ["hybrid_forward"],
}


def write_config(folder, config, name="config.yaml"):
    (folder / name).write_text(yaml.safe_dump(config, sort_keys=False), encoding="utf-8")


def planned(snakemake, folder, config, target="paper"):
    write_config(folder, config, "changed.yaml")
    return set(re.findall(r"rule (\w+):", snakemake(folder, target, "--dry-run", config="changed.yaml")))


@pytest.fixture(scope="module")
def simulated(tmp_path_factory, snakemake):
    folder = tmp_path_factory.mktemp("my study")
    write_config(folder, SMALL)
    return folder, snakemake(folder, "fits", "results/small/summary.txt")


def test_the_promised_tables_are_written_and_called_simulated(simulated):
    folder, printed = simulated
    results = folder / "results" / "small"
    promised = {
        "data/truth": "participant phase alpha theta lambda omega",
        "data/steps": "participant phase trial goal step room",
        "fits": "participant phase model alpha theta lambda omega nll k n_choices n_trials bic",
        "stats/selection": "model bic selected",
        "stats/anova": "family phase F df1 df2 p",
        "stats/findings": "finding published observed p verdict",
    }
    for name, columns in promised.items():
        table = pd.read_csv(results / f"{name}.csv")
        assert set(columns.split()) <= set(table)
        assert set(table["data_source"]) == {"simulated"}
    assert len(pd.read_csv(results / "stats/findings.csv")) == 24
    assert len(pd.read_csv(results / "fits.csv")) == 10 * 2 * 6
    assert "simulated" in printed.lower()
    assert str(results.resolve()) in printed


def test_a_whole_run_ends_with_its_answers_and_records_all_that_it_wrote(whole_run):
    results = whole_run.results
    answers, where = whole_run.printed.rstrip().rsplit("\n\n", 1)
    assert answers.endswith((results / "answers.txt").read_text(encoding="utf-8").rstrip())
    assert where.endswith("/results/awkward/report.html")
    recorded = {path for record in read_records(results) for path in record.intact(results)}
    written = {path.relative_to(results).as_posix() for path in results.rglob("*") if path.is_file()}
    assert {path for path in written - recorded if not path.startswith(("work/", "outdated/"))} == set()
    assert {"provenance.json", "tables.xlsx", "figures/figure3_td_family.pdf"} <= recorded


def test_a_change_reruns_only_what_depends_on_it(simulated, snakemake):
    folder, _ = simulated
    tests_only = planned(snakemake, folder, SMALL | {"statistics": {}})
    assert "summarise_paper" in tests_only
    assert not {rule for rule in tests_only if rule.startswith(("fit_", "simulate"))}
    one_more = planned(snakemake, folder, SMALL | {"extra_models": ["hybrid_forward", "random"]}, "fits")
    assert one_more == {"fit_rival", "gather_fits", "fits"}


def test_walks_that_are_read_back_give_the_same_fits_with_any_number_of_shards(simulated, snakemake):
    folder, _ = simulated
    write_config(folder, FROM_FILES | {"shards": 2}, "read.yaml")
    snakemake(folder, "fits", config="read.yaml")
    fits = [(folder / "results" / name / "fits.csv").read_text() for name in ("read back", "small")]
    assert fits[0] == fits[1]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"name": "x", "dta": {}}, "`dta` is not a key. Did you mean `data`?"),
        (
            {"name": "x", "data": {"steps": "gone.csv", "grid": {"rows": 2, "cols": 2}}},
            "There is no file gone.csv",
        ),
        ({"name": "x", "data": {"steps": "steps.csv", "grid": {"rows": 2, "cols": 2}}}, "room"),
        (SMALL | {"statistics": {"groups": ["age"]}}, "`statistics.groups` names 'age'"),
    ],
)
def test_mistakes_stop_the_run_with_a_plain_message(tmp_path, snakemake, config, message):
    Path(tmp_path / "steps.csv").write_text("participant,trial,goal,step\np,1,2,0\n")
    write_config(tmp_path, config)
    assert message in snakemake(tmp_path, "check", succeeds=False)
