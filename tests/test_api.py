"""The Python API: the workflow's numbers, and plain messages for bad arguments."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import wayfit
from wayfit.api import analyses
from wayfit.api.plots import FIGURES
from wayfit.config.method import Method
from wayfit.models.names import PAPER_MODELS
from wayfit.tables.results import read_result

GRID = Path(__file__).parents[1] / "examples" / "grid"
MAZE = {
    "grid": {"rows": 4, "cols": 5, "walls": [[2, 3], [14, 19]], "blocked": [12]},
    "goals": {"key": 5, "lamp": 16, "clock": 20},
}


@pytest.fixture(scope="module")
def dataset():
    return wayfit.read_study(GRID / "steps.csv", participants=GRID / "participants.csv", **MAZE)


@pytest.fixture(scope="module")
def fits(dataset):
    return wayfit.fit(dataset)


def assert_same(ours, theirs):
    theirs = theirs.fillna({name: "" for name in theirs if ours[name].dtype == "str"})
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, check_exact=True)


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, wayfit.errors; sys.exit(bool({'numpy', 'pandas', 'numba', 'pydantic'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
    assert all(getattr(wayfit, name).__name__ == name for name in wayfit.__all__)


@pytest.fixture(scope="module")
def workflow(tmp_path_factory, snakemake):
    """A copy of the own-model example, fitted by the workflow."""
    folder = tmp_path_factory.mktemp("examples")
    for name in ("grid", "own-model"):
        shutil.copytree(GRID.with_name(name), folder / name, ignore=shutil.ignore_patterns("results", ".*"))
    snakemake(folder / "own-model", "fits")
    return folder / "own-model"


def test_a_few_lines_give_the_workflows_own_fits(workflow, dataset, monkeypatch):
    monkeypatch.chdir(workflow)
    theirs = read_result("results/own-model/fits.csv")
    assert_same(wayfit.fit(dataset, ["hybrid_recency.py", "hybrid_forward", "random"]), theirs)
    assert_same(wayfit.fit(wayfit.from_config("config.yaml")), theirs)


def test_editing_a_model_file_refits_that_model_alone(workflow, snakemake):
    file = workflow / "hybrid_recency.py"
    file.write_text(file.read_text().replace("(-5, 10)", "(-5, 9)"))
    planned = snakemake(workflow, "fits", "--dry-run")
    assert set(re.findall(r"rule (\w+):", planned)) == {"fit_rival", "gather_fits", "fits"}
    assert set(re.findall(r"rival=(\w+)", planned)) == {"hybrid_recency"}


def test_data_frames_give_what_files_give(dataset, fits):
    assert_same(wayfit.fit(wayfit.read_study(pd.read_csv(GRID / "steps.csv"), **MAZE)), fits)
    assert_same(wayfit.fit(wayfit.read_study(**dataset.tables)), fits)


def test_models_may_be_functions_or_objects(dataset, fits):
    def again(paper):
        return paper.hybrid.with_bias(
            "kappa",
            wayfit.Feature(lambda agent, move, option: -(option.to == move.came_from) * 1.0),
            (-5, 10),
        )

    planner = replace(wayfit.Paper(Method()).model_based, name="planner")
    ours = wayfit.fit(dataset, [again, planner]).set_index("model")["nll"]
    theirs = fits.set_index("model")["nll"]
    assert ours["again"].to_numpy() == pytest.approx(theirs["hybrid_forward"].to_numpy())
    assert ours["planner"].tolist() == theirs["model_based"].tolist()


def test_simulated_data_follows_its_seed_and_says_that_it_is_simulated():
    settings = {
        "participants": 3,
        "model": "learned_map",
        "parameters": {"forgetting": {"mean": 0.1}, "theta": {"mean": 9}},
        "phases": [{"name": "only", "trials": 10}],
    }
    first, same, other = (wayfit.simulate(MAZE, seed=seed, **settings) for seed in (1, 1, 2))
    assert first.tables["steps"].equals(same.tables["steps"])
    assert not first.tables["steps"].equals(other.tables["steps"])
    assert repr(first).startswith("Simulated 3 participants")
    assert first.truth["forgetting"].tolist() == [0.1] * 3
    fits = wayfit.fit(first, [])
    for table in (first.truth, first.tables["steps"], fits, wayfit.compare(fits)):
        assert set(table["data_source"]) == {"simulated"}


def test_the_comparison_sums_each_models_bic(fits):
    compared = wayfit.compare(fits).set_index(["phase", "model"])["sum_bic"]
    assert compared.to_dict() == pytest.approx(fits.groupby(["phase", "model"])["bic"].sum().to_dict())


def test_the_findings_name_the_reading_behind_the_fits(dataset, fits):
    by_trials = wayfit.fit(dataset, [], method={"bic_n": "trials"})
    assert set(wayfit.analyse(dataset, fits)["findings"]["bic_n"]) == {"choices"}
    assert set(wayfit.analyse(dataset, by_trials)["findings"]["bic_n"]) == {"trials"}


@pytest.mark.parametrize(
    "name", [name for name, entry in FIGURES.items() if entry.source.startswith(("data", "stats"))]
)
def test_each_figure_is_drawn_and_labelled(dataset, fits, name):
    figure = wayfit.plot(name, dataset, fits, statistics={"groups": ["age_group"], "covariates": ["age"]})
    assert figure.axes[0].has_data()
    assert "Simulated" in figure.get_suptitle()


def test_covariates_are_correlated_with_the_fits(dataset, fits):
    tests = wayfit.analyse(dataset, fits, {"covariates": ["age"]})["covariates"].set_index(
        ["measure", "phase"]
    )
    both = fits[fits["model"] == "hybrid"].merge(pd.read_csv(GRID / "participants.csv"), on="participant")
    for phase, rows in both.groupby("phase"):
        assert tests.loc[("omega", phase), "r"] == pytest.approx(rows["omega"].corr(rows["age"]), abs=1e-4)


def test_a_subset_keeps_the_td_model_that_its_hybrid_was_built_on(dataset, fits):
    own = fits[fits["model"].str.startswith("td")].groupby(["participant", "model"])["bic"].sum().unstack()
    built_on = fits["td_model"].iloc[0]
    others = own.index[own.idxmin(axis=1) != built_on]
    assert len(others) >= 3
    assert own.loc[others].sum().idxmin() != built_on
    pairs = wayfit.analyse(dataset, fits[fits["participant"].isin(others)])["model_pairs"].query(
        "family == 'hybrid'"
    )
    assert {*pairs["model_a"], *pairs["model_b"]} == {built_on, "model_based", "hybrid"}


def test_fits_remember_their_method_and_their_own_models(dataset):
    def patient(paper):
        return paper.model(paper.model_based.values[0], theta=(0, 100))

    fits = wayfit.fit(dataset, [patient], method={"gamma": 0.5})
    some = fits[fits["participant"].isin(dataset.study.participants[:3])]
    assert wayfit.plot("value_maps", dataset, some).axes
    agents = wayfit.rewalk(dataset, some, "patient")
    assert agents.study.participants == dataset.study.participants[:3]
    starts = [
        each.tables["steps"].groupby(["participant", "trial"], observed=True)["room"].first()
        for each in (agents, dataset)
    ]
    assert starts[0].tolist() == starts[1].iloc[: len(starts[0])].tolist()
    assert agents.study.visits.tolist() != dataset.study.part(0, 3).visits.tolist()
    assert agents.truth["theta"].tolist() == some.query("model == 'patient'")["theta"].tolist()


@pytest.mark.parametrize(
    ("check", "table", "figure"),
    [
        ("robustness", "robustness_estimates", "audit_robustness"),
        ("strategy", "strategy_tests", "audit_strategy"),
    ],
)
def test_a_check_gives_the_workflows_own_numbers(whole_run, monkeypatch, check, table, figure):
    monkeypatch.chdir(whole_run.folder)
    dataset = wayfit.from_config("config.yaml")
    results = wayfit.run_check(check, dataset, read_result(whole_run.results / "fits.csv"))
    theirs = (
        read_result(whole_run.results / "audit" / f"{table}.csv")
        .select_dtypes("number")
        .dropna(axis=1, how="all")
    )
    pd.testing.assert_frame_equal(results[table][theirs.columns], theirs, check_dtype=False)
    assert results.answers[0] in repr(results)
    assert wayfit.plot(figure, dataset, results).axes
    for page in (results._repr_html_(), dataset._repr_html_()):
        assert "&lt;b&gt;50%" in page
        assert "<b>50%" not in page


def test_the_population_gives_the_workflows_own_numbers(whole_run, monkeypatch):
    monkeypatch.chdir(whole_run.folder)
    dataset = wayfit.from_config("config.yaml")
    # The navigator alone, as its population takes a tenth of the time of the hybrid's.
    statistics = dataset.config.statistics.model_dump() | {"population_models": ["navigator"]}
    results = wayfit.fit_population(dataset, statistics=statistics)
    for table, column in {"effects": "estimate", "comparison": "log_evidence"}.items():
        theirs = read_result(whole_run.results / "population" / f"{table}.csv")
        theirs = theirs.loc[theirs["model"].isin(results[table]["model"]), column]
        assert results[table][column].tolist() == pytest.approx(theirs.tolist(), nan_ok=True)
        assert theirs.notna().any()
    assert results.answers
    assert "nan" not in " ".join(results.sentences).split()
    assert wayfit.plot("population_means", dataset, results).axes


def test_too_few_people_for_a_population_are_recovered_from_their_fits(dataset, fits):
    few = fits[fits["participant"].isin(dataset.study.participants[:3]) & fits["model"].isin(PAPER_MODELS)]
    recovery = wayfit.run_check("recovery", dataset, few, effort=0.01)["recovery"]
    assert (set(recovery["truth"]), set(recovery["model"])) == ({"fits"}, set(PAPER_MODELS))


def test_the_hybrids_population_is_estimated_again_only_when_what_it_rests_on_changes(
    dataset, fits, monkeypatch
):
    estimated, real = [], analyses.population_tables

    def counted(study, *arguments, **options):
        estimated.append(len(study.participants))
        return real(study, *arguments, **options)

    monkeypatch.setattr(analyses, "population_tables", counted)
    fresh, fits = replace(dataset), fits[fits["model"].isin(PAPER_MODELS)]
    for count, statistics in [(3, None), (3, None), (2, None), (3, {"smallest_effects": {"omega": 0.2}})]:
        few = fits[fits["participant"].isin(dataset.study.participants[:count])]
        wayfit.run_check("intervals", fresh, few, effort=0.01, statistics=statistics)
    assert estimated == [3, 2, 3]


def test_a_notebook_can_show_a_figure(dataset, fits):
    assert wayfit.plot("omega_theta", dataset, fits)._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda d, f: wayfit.read_study(GRID / "steps.csv", gird={}), "Did you mean `grid`"),
        (lambda d, f: wayfit.read_study(GRID / "steps.csv"), "either `doors` or `grid`"),
        (lambda d, f: wayfit.simulate(MAZE, participants=2), "`simulation.phases` is missing"),
        (lambda d, f: wayfit.fit(f), "should come from `read_study`"),
        (lambda d, f: wayfit.fit(d, "successor"), "should be a list"),
        (lambda d, f: wayfit.fit(d, ["sucessor"]), "Valid entries"),
        (lambda d, f: wayfit.fit(d, [3]), "Each entry should be"),
        (lambda d, f: wayfit.fit(d, [wayfit.Paper(Method()).hybrid]), "a name of its own"),
        (lambda d, f: wayfit.fit(d, method={"gama": 0.9}), "Did you mean `gamma`"),
        (lambda d, f: wayfit.compare(f[f["model"] != "td0"]), "lacks td0"),
        (lambda d, f: wayfit.compare(pd.concat([f, f])), "twice"),
        (lambda d, f: wayfit.analyse(d, f.assign(participant=f["participant"] + "x")), "another study"),
        (lambda d, f: wayfit.plot("bic", d, f), "Valid: walks"),
        (lambda d, f: wayfit.plot("groups", d, f), "Name the participants table's columns"),
        (
            lambda d, f: wayfit.plot("value_maps", d, f, method={"gamma": 0.5}),
            "`method` that `fit` was given",
        ),
        (lambda d, f: wayfit.plot("parameters", d), "that `fit` returns"),
        (lambda d, f: wayfit.plot("audit_recovery", d, wayfit.analyse(d, f)), "which these results lack"),
        (lambda d, f: wayfit.run_check("recover", d, f), "Valid: "),
        (lambda d, f: wayfit.run_check("recovery", d, f, effort=0), "effort"),
        (lambda d, f: wayfit.rewalk(d, f, "hybird"), "the fits are of: td0"),
        (lambda d, f: wayfit.rewalk(d, f[f["phase"] == f["phase"].iloc[0]]), "Keep every phase"),
    ],
)
def test_bad_arguments_are_explained(dataset, fits, call, words):
    with pytest.raises(wayfit.InputError, match=words):
        call(dataset, fits)
