import inspect
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from tests.audit.small_studies import MAZE, cohort, design, fitted
from wayfit.audit.checks_summary import check_tables, summary_text
from wayfit.audit.figures.checks_catalogue import TABLES
from wayfit.audit.figures.planning import planning_figure
from wayfit.audit.figures.predictive import predictive_figure
from wayfit.audit.figures.recovery import comparison_figure, confusion_figure, recovery_figure
from wayfit.audit.figures.robustness import robustness_figure
from wayfit.audit.figures.strategy import strategy_figure
from wayfit.audit.fitted_study import FittedStudy
from wayfit.audit.planning.studies import Plan, planning_tasks
from wayfit.audit.planning.tables import planning_tables, planning_text
from wayfit.audit.prediction.walks import prediction_tasks
from wayfit.audit.recovery.agents import recovery_tasks
from wayfit.audit.recovery.tables import confusion_table, recovery_table
from wayfit.audit.robustness.survival import AS_CONFIGURED, robustness_tables
from wayfit.audit.robustness.variants import list_variants, refit, robustness_tasks
from wayfit.audit.strategy.agents import strategy_tasks
from wayfit.audit.strategy.scenarios import OBSERVED
from wayfit.audit.strategy.tables import strategy_tables
from wayfit.audit.tasks import Shards, run_shard, run_tasks
from wayfit.config.method import Method
from wayfit.config.planning import Planning
from wayfit.config.statistics import Statistics
from wayfit.fitting.study import fit_study
from wayfit.tables.results import read_result, write_result

FIGURES = (
    recovery_figure,
    confusion_figure,
    comparison_figure,
    predictive_figure,
    robustness_figure,
    strategy_figure,
)


def test_three_people_with_gaps_get_every_table_and_the_reasons(tmp_path):
    study = cohort(3, [("fixed", 2), ("random", 6), ("late", 3), ("random", 6)])
    kept = ~((study.trials["participant"] == "sim002") & (study.trials["phase"] == "fixed")).to_numpy()
    visits = study.visits[np.repeat(kept, study.trials["n_visits"])]
    case = fitted(
        replace(study, trials=study.trials[kept].reset_index(drop=True), visits=visits), effort=0.01
    )
    variants = robustness_tasks(case.study, case.fits, case.method, Statistics())[:4]
    tasks = [*recovery_tasks(case), *prediction_tasks(case), *strategy_tasks(case), *variants]
    tables = check_tables(run_tasks(tasks), case.fits)
    assert {*tables, "regressors"} == set(TABLES)
    for name, table in tables.items():
        write_result(table, tmp_path / name, simulated=True)
        tables[name] = read_result(tmp_path / name)
    for draw in FIGURES:
        assert draw(**{name: tables.get(name, True) for name in inspect.signature(draw).parameters}).axes

    said = tables["checks_sentences"].set_index("part")["sentence"]
    assert "cannot be correlated" in said["recovery"]
    assert "In phase fixed, nothing can be held out" in said["held-out prediction"]
    assert "Not tried, as the phases interleave: carry: fitted, carry: reset" in said["robustness"]
    assert "In phase random, there are too few participants" in said["predictive checks"]
    assert "no test, as it needs 6 participants" in said["repeated starts"]
    assert not said.str.contains(r"\bnan\b").any()
    assert len(tables["survival"]) == 24
    assert "simulated" in summary_text(tables["checks_sentences"], simulated=True)


def test_three_phases_with_awkward_names_keep_them_through_the_shards(tmp_path):
    phases, names = ["Training $x_1$", "1", "late/transfer"], ["007", "=1+1", "a/b", "NA", "7", 'x, "y"', "é"]
    study = cohort(len(names), list(zip(phases, [4, 12, 6], strict=True)))
    case = fitted(
        replace(
            study,
            trials=study.trials.assign(participant=study.trials["participant"].cat.rename_categories(names)),
        )
    )
    run_shard(strategy_tasks(case), tmp_path, 0, 1, "Testing")
    tables = strategy_tables(Shards([tmp_path]), phases)
    assert tables["strategy"]["participant"].unique().tolist() == names
    curves = tables["strategy_curves"]
    assert curves.groupby("phase", sort=False)["trial_in_phase"].max().to_dict() == dict(
        zip(phases, [4, 12, 6], strict=True)
    )
    assert curves.query("phase == '1'").groupby("scenario")["mean"].count().gt(0).tolist() == [True] * 5
    assert set(curves.loc[curves["scenario"] == OBSERVED, "n"]) == {len(names)}


def test_any_number_of_shards_gives_the_same_tables_for_every_model(tmp_path):
    case = fitted(cohort(8, [("all", 9)]), ["random"], effort=0.01)
    tasks = prediction_tasks(case)
    folders = [tmp_path / str(shard) for shard in range(len(tasks) + 1)]
    for shard, folder in enumerate(folders):
        run_shard(tasks, folder, shard, len(folders), "Testing")
    gathered = Shards(reversed(folders))
    for name, table in run_tasks(tasks).items():
        pd.testing.assert_frame_equal(gathered[name], table)
    assert (
        set(gathered["imitated"]["model"]) == set(gathered["predicted"]["model"]) == set(case.fits["model"])
    )


def test_long_walks_recover_their_parameters_and_their_model():
    case = fitted(cohort(10, [("all", 120)], theta={"mean": 7, "sd": 3}), effort=0.1)
    case.models.pop("td0"), case.models.pop("td1"), case.models.pop("td_lambda")
    pieces = run_tasks(recovery_tasks(case))
    recovery = recovery_table(pieces["recovered"]).set_index(["model", "parameter"])
    assert recovery.loc[("model_based", "theta"), "r"] > 0.9
    assert 0 < recovery.loc[("hybrid", "omega"), "rmse"] < 0.2
    confusion = confusion_table(pieces["confused"]).query("true_model == best_model")
    assert (confusion["share"] >= 0.75).all()


def test_each_variant_changes_one_key_and_one_phase_has_nothing_to_carry():
    method = Method(gamma=0.9, bic_n="trials")
    variants = list_variants(cohort(2, [("all", 3)]), method)
    assert {"gamma: 0.8", "bic_n: choices", "θ up to 100"} <= {variant.name for variant in variants}
    for variant in variants:
        assert sum(value != getattr(method, key) for key, value in variant.method) == 1
        assert bool(variant.why_not) == variant.name.startswith("carry")


def test_reusing_the_studys_fits_gives_what_a_whole_refit_would():
    case = fitted(cohort(4, [("a", 4), ("b", 12)]))
    for variant in list_variants(case.study, case.method):
        if variant.name in ("bic_n: trials", "gamma: 0.7", "map_theta: 5", "carry: reset"):
            pd.testing.assert_frame_equal(
                refit(case.study, case.fits, variant), fit_study(case.study, variant.method)
            )


def test_a_table_written_in_parts_reads_back_whole(tmp_path):
    names = [["007"], [], ['a, "b"\nc', "=1+1"]]
    parts = [
        pd.DataFrame({"participant": pd.Categorical(pd.array(each, str)), "value": 0.5}) for each in names
    ]
    run_shard([lambda part=part: {"rows": part} for part in parts], tmp_path / "shard", 0, 1, "Testing")
    Shards([tmp_path / "shard"]).write("rows", tmp_path / "rows.csv", simulated=True)
    assert read_result(tmp_path / "rows.csv").to_numpy().tolist() == [
        [name, 0.5, "simulated"] for each in names for name in each
    ]
    assert {path.name for path in tmp_path.iterdir()} == {"shard", "rows.csv"}


@pytest.mark.parametrize(
    ("people", "length", "agents"),
    [
        (114, 900, 450),
        (18, 4500, 150),
        (1, 100_000, 8),
        (1, 10**6, 3),
        (60, 100_000, 60),
        (900, 100_000, 150),
    ],
)
def test_a_few_long_walks_get_few_agents(people, length, agents):
    study = SimpleNamespace(participants=range(people), visits=range(people * length))
    assert FittedStudy(study, pd.DataFrame(), Method(), "td0").agents(450) == agents


def test_survival_by_hand():
    names = ["Fixed: r(omega, theta)", "Selected TD model", "Between phases: omega"]
    yes, no, absent = "reproduced", "not reproduced", "not applicable"
    verdicts = {AS_CONFIGURED: [yes, no, absent], "a": [no, no, absent], "b": [yes, no, absent]}
    rows = pd.concat(
        pd.DataFrame(
            {"finding": names, "variant": name, "verdict": said, "observed": said, "value": 1.0, "p": 0.5}
        )
        for name, said in verdicts.items()
    )
    pieces = {"verdicts": rows, "fresh": rows, "variants": pd.DataFrame(), "estimates": pd.DataFrame()}
    survival = robustness_tables(pieces)["survival"]
    assert survival[["n_variants", "n_same", "changed_by"]].to_numpy().tolist() == [
        [2, 1, "a"],
        [2, 2, ""],
        [0, 0, ""],
    ]
    assert survival["share_of_cohorts"].tolist() == pytest.approx([2 / 3, 0, np.nan], nan_ok=True)
    assert survival["share_ci_high"][1] == pytest.approx(1 - 0.025 ** (1 / 3))
    assert survival["note"].str.contains("audit/correlation.csv").tolist() == [True, False, False]


def test_planning_finds_a_large_group_difference_and_better_recovery_with_more_trials():
    planning = Planning(participants=[6, 40], trial_multiples=[0.1, 1], group_difference={"omega": 0.35})
    plan = Plan(*MAZE, design(5, [("random", 60)]), planning, Method(), Statistics(), [], 1)
    tables = planning_tables(run_tasks(planning_tasks(plan, 2)))
    groups = tables["group_power"].set_index(["parameter", "trials", "participants"])
    assert groups.loc[("omega", 60, 40), "power"] == 1
    assert groups.loc[("omega", 60, 40), "true_difference"] == pytest.approx(0.3, abs=0.1)
    errors = tables["recovery"].query("parameter == 'omega'").set_index("trials")["rmse"]
    assert errors[60] < errors[6]
    assert "2 simulated studies" in planning_text(tables)
    assert planning_figure(tables["recovery"], tables["power"], tables["group_power"]).axes
