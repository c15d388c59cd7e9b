"""What holds for every check."""

import subprocess
import sys
from dataclasses import replace
from importlib import import_module

import pandas as pd
import pytest

from tests.audit.small_studies import audited, cohort, results_of
from wayfit.audit.catalogue import CHECKS
from wayfit.audit.summary import summarise_audit
from wayfit.audit.tasks import OBSERVED, read_shards, run_shard, run_tasks
from wayfit.config.schema import Config
from wayfit.figures.draw import draw_figure
from wayfit.tables.results import read_result, write_result


def audit(case, folder):
    """Every table as it reads back and every check's sentences, once all of the figures have been drawn."""
    tables = {}
    for check in CHECKS:
        results = results_of(check.name, case)
        assert set(results) == set(check.tables)
        for name, table in results.items():
            write_result(table, folder / name, simulated=True)
            tables[f"audit/{name}"] = read_result(folder / name)
        for entry in check.figures:
            assert all(
                axes.has_data() or axes.texts
                for axes in draw_figure(entry, tables, case.study.phases).axes[:1]
            )
    config = Config(name="test", data={"steps": "steps.csv", "doors": "doors.csv"})
    sentences, summary = summarise_audit(
        {f"{name}.csv": table for name, table in tables.items()}, config, simulated=True
    )
    said = sentences.groupby("part")["sentence"].agg(" ".join)
    assert set(said.index) >= {check.name for check in CHECKS}
    assert not said.str.contains(r"\bnan\b|None|`|_").any()
    assert "simulated" in summary
    return tables, said


def test_three_people_with_gaps_get_every_table_and_the_reasons(tmp_path):
    study = cohort(3, [("fixed", 2), ("random", 6), ("late", 3), ("random", 6)])
    gap = (study.trials["participant"] == "sim002") & (study.trials["phase"] == "fixed")
    tables, said = audit(audited(study.take_trials(~gap.to_numpy()), effort=0.01), tmp_path)
    assert "cannot be correlated" in said["recovery"]
    assert "nothing can be held out" in said["prediction"]
    assert "so few participants" in said["prediction"]
    assert "between phases, as the phases interleave" in said["robustness"]
    assert "no test of a change in ω, as it needs 6 participants" in said["strategy"]
    assert len(tables["audit/survival"]) == 24


def test_with_every_bound_fixed_there_is_nothing_to_recover_or_estimate(tmp_path):
    bounds = dict.fromkeys(("alpha", "theta", "lambda", "omega"), (1, 1))
    tables, said = audit(audited(cohort(6, [("all", 6)]), ["random"], effort=0.01, bounds=bounds), tmp_path)
    assert tables["audit/recovery"].empty
    assert "no free parameter" in said["recovery"]
    assert "fix every parameter" in said["intervals"]


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
def test_any_number_of_shards_gives_the_same_pieces(check, tmp_path):
    tasks = import_module(check.module("simulate")).tasks(audited(cohort(6, [("all", 6)]), effort=0.01))[:4]
    folders = [tmp_path / str(shard) for shard in range(3)]
    for shard in reversed(range(3)):
        run_shard(tasks, folders[shard], shard, 3, "Testing")
    gathered, together = read_shards(reversed(folders)), run_tasks(tasks)
    names = {file.name.split(".")[1] for file in tmp_path.glob("*/*.arrow")}
    assert names
    for name in names:
        pd.testing.assert_frame_equal(
            gathered[name], together[name], check_dtype=False, check_categorical=False
        )


def test_the_declarations_are_light_and_the_simulations_load_no_words():
    code = f"""
import sys, importlib
for name in {[check.module("simulate") for check in CHECKS] + ["wayfit.planning.simulate"]}:
    importlib.import_module(name)
sys.exit(" ".join(name for name in sys.modules if name.startswith(("wayfit.words", "matplotlib"))) or 0)
"""
    light = "import sys, wayfit.audit.catalogue; sys.exit(bool({'pandas', 'numba'} & set(sys.modules)))"
    for program in (code, light):
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def test_three_phases_with_awkward_names_keep_them():
    phases, names = ["Training $x_1$", "1", "late/transfer"], ["007", "=1+1", "a/b", "NA", "7", 'x, "y"', "é"]
    study = cohort(len(names), list(zip(phases, [4, 12, 6], strict=True)))
    renamed = study.trials.assign(participant=study.trials["participant"].cat.rename_categories(names))
    tables = results_of("strategy", audited(replace(study, trials=renamed)))
    assert tables["strategy"]["participant"].unique().tolist() == names
    curves = tables["strategy_curves"]
    assert curves.groupby("phase", sort=False)["trial_in_phase"].max().to_dict() == dict(
        zip(phases, [4, 12, 6], strict=True)
    )
    assert curves.query("phase == '1'").groupby("scenario")["mean"].count().gt(0).tolist() == [True] * 5
    assert set(curves.loc[curves["scenario"] == OBSERVED, "n"]) == {len(names)}


def test_long_walks_recover_their_parameters_and_their_model():
    case = audited(cohort(10, [("all", 120)], theta={"mean": 7, "sd": 3}), effort=0.2)
    for name in ("td0", "td1", "td_lambda"):
        case.fitted.models.pop(name)
    tables = results_of("recovery", case)
    recovery = tables["recovery"].set_index(["model", "parameter"])
    assert recovery.loc[("model_based", "theta"), "r"] > 0.9
    assert 0 < recovery.loc[("hybrid", "omega"), "rmse"] < 0.2
    assert (tables["confusion"].query("true_model == best_model")["share"] >= 0.75).all()
