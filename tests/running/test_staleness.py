"""After a successful run, all that wayfit wrote matches the present inputs or is in outdated/."""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
import yaml

ROOT = Path(__file__).parents[2]
MODEL = """
from helper import TOP

def declare(paper):
    return paper.model(paper.model_based.values[0], theta=(0, TOP))
"""
TARGETS = ["fits", "results/s/summary.txt"]


class Study:
    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results" / "s"
        self.config = yaml.safe_load((folder / "config.yaml").read_text(encoding="utf-8"))

    def save(self):
        (self.folder / "config.yaml").write_text(yaml.safe_dump(self.config), encoding="utf-8")

    def edit(self, name, change):
        """The file keeps its date."""
        path = self.folder / name
        before = path.stat()
        path.write_text(change(path.read_text(encoding="utf-8")), encoding="utf-8")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def files(self, *skipped):
        found = {path.relative_to(self.results): path for path in self.results.rglob("*") if path.is_file()}
        skipped = ("logs", "work", "records", "outdated", *skipped)
        return {str(name): path.read_bytes() for name, path in found.items() if name.parts[0] not in skipped}


@pytest.fixture(scope="module")
def finished(tmp_path_factory, snakemake):
    folder = tmp_path_factory.mktemp("finished")
    for name in ("config.yaml", "steps.csv", "participants.csv"):
        shutil.copy(ROOT / "examples" / "grid" / name, folder)
    (folder / "mine.py").write_text(MODEL)
    (folder / "helper.py").write_text("TOP = 15\n")
    study = Study(folder)
    study.config |= {"name": "s", "extra_models": ["mine.py"], "method": {}}
    study.save()
    snakemake(folder, *TARGETS)
    return folder


@pytest.fixture
def study(finished, tmp_path):
    """A copy, without Snakemake's own notes."""
    return Study(shutil.copytree(finished, tmp_path / "copy", ignore=shutil.ignore_patterns(".snakemake")))


def rules_run(printed):
    return set(re.findall(r"rule (\w+):", printed))


def date_in_the_future(study, _):
    for path in study.results.rglob("*"):
        os.utime(path, (time.time() + 36_000,) * 2)


EDITS = [
    lambda study, rng: study.config["data"].update(leave_out=[f"p0{n}" for n in rng.sample(range(1, 10), 2)]),
    lambda study, rng: study.config["method"].update(gamma=rng.choice([0.6, 0.7, 0.9])),
    lambda study, _: study.config["method"].update(bic_n="trials"),
    lambda study, _: study.config.pop("statistics", None),
    lambda study, _: study.config.update(extra_models=["random"]),
    lambda study, rng: study.config.update(shards=rng.choice([2, 3])),
    lambda study, rng: study.edit("helper.py", lambda _: f"TOP = {rng.randint(10, 14)}\n"),
    lambda study, _: study.edit("participants.csv", lambda text: text.replace(",31", ",13")),
    lambda study, rng: study.edit(
        "steps.csv", lambda text: re.sub(rf"p1{rng.randint(0, 2)},random.*\n", "", text)
    ),
    lambda study, _: study.edit("results/s/fits.csv", lambda text: text.replace("0.", "1.")),
    lambda study, _: shutil.rmtree(study.results / "work"),
    lambda study, _: shutil.rmtree(study.folder / ".snakemake", ignore_errors=True),
    date_in_the_future,
]


# WAYFIT_EDIT_SEEDS=20 tries more.
@pytest.mark.parametrize("seed", range(int(os.getenv("WAYFIT_EDIT_SEEDS", 1))))
def test_a_rerun_after_random_edits_equals_a_fresh_run(study, snakemake, tmp_path, seed):
    rng = random.Random(seed)
    for turn in range(2):
        for edit in rng.sample(EDITS, 3):
            edit(study, rng)
        study.save()
        snakemake(study.folder, *TARGETS, *rng.choice([[], ["--rerun-triggers", "mtime"]]))
        inputs_only = shutil.ignore_patterns(".snakemake", "results")
        fresh = Study(shutil.copytree(study.folder, tmp_path / f"fresh{turn}", ignore=inputs_only))
        snakemake(fresh.folder, *TARGETS)
        assert study.files() == fresh.files()


def test_a_copy_is_current_whatever_its_dates(study, snakemake):
    files = sorted(path for path in study.results.rglob("*") if path.is_file())
    for place, path in enumerate(random.Random(1).sample(files, len(files))):
        os.utime(path, (time.time() + 1000 * (place - 20),) * 2)
    assert "Nothing to be done" in snakemake(study.folder, *TARGETS)
    assert not (study.results / "outdated").exists()


def test_a_typo_costs_nothing_and_the_users_files_stay(study, snakemake):
    (study.results / "stats" / "my notes.csv").write_text("mine")
    before, right = study.files(), study.config["data"]

    # Only the job that reads the data can tell that this is wrong.
    study.config["data"] = right | {"columns": {"room": "rom"}}
    study.save()
    printed = snakemake(study.folder, "check", succeeds=False)
    assert "rom" in printed.strip().split("\n\n")[-1]
    assert study.files() == before

    study.config["data"] = right | {"leave_out": ["p01"]}
    study.save()
    assert {"read_study", "fit_hybrid"} <= rules_run(snakemake(study.folder, "fits", "--dry-run"))
    assert study.files() == before
    assert "Moved" in snakemake(study.folder, "results/s/data/steps.csv")
    assert set(study.files("data")) == {"stats/my notes.csv"}
    assert [path.read_bytes() for path in study.results.glob("outdated/*/fits.csv")] == [before["fits.csv"]]

    study.config["data"] = right
    study.save()
    assert "Nothing to be done" in snakemake(study.folder, *TARGETS)
    assert study.files() == before


def test_editing_a_module_beside_a_model_refits_that_model_alone(study, snakemake):
    study.edit("helper.py", lambda _: "TOP =  2\n")
    assert rules_run(snakemake(study.folder, "fits")) == {"fit_rival", "gather_fits", "fits"}
    assert pd.read_csv(study.results / "fits.csv").query("model == 'mine'")["theta"].max() == 2
    assert not (study.results / "summary.txt").exists()


def test_results_without_records_are_outdated_even_where_no_rule_makes_them_now(study, snakemake):
    shutil.rmtree(study.results / "records")
    for name in ("audit/estimate_errors.csv", "latex/stats_group_anova.tex", "latex/thesis.tex"):
        (study.results / name).parent.mkdir(exist_ok=True)
        (study.results / name).write_text("old")
    snakemake(study.folder, "results/s/data/steps.csv")
    assert set(study.files("data")) == {"latex/thesis.tex"}


def test_a_killed_run_resumes_with_the_same_command_and_a_second_run_must_wait(study, snakemake):
    whole = study.files()["fits.csv"]
    shutil.rmtree(study.results)
    command = [sys.executable, "-m", "snakemake", "fits", "-s", ROOT / "Snakefile", "-c1"]
    command += ["--configfile", "config.yaml"]
    with subprocess.Popen(
        command, cwd=study.folder, stderr=subprocess.DEVNULL, start_new_session=True
    ) as run:
        while run.poll() is None and not list(study.results.glob("logs/fit_first_models/*.log")):
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGSTOP)
        try:
            assert "Another run is writing" in snakemake(study.folder, "fits", succeeds=False)
        finally:
            os.killpg(run.pid, signal.SIGKILL)
    assert "fits.csv" not in study.files()
    assert "read_study" not in rules_run(snakemake(study.folder, "fits"))
    assert study.files()["fits.csv"] == whole
