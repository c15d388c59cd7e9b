"""What the population model concludes about simulated studies whose truth is known."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.studies import simulated
from wayfit.config.method import Method
from wayfit.config.statistics import Statistics
from wayfit.errors import InputError
from wayfit.figures.draw import draw_figure
from wayfit.figures.registry import FIGURES
from wayfit.models.catalogue import find_model
from wayfit.models.names import PAPER_MODELS
from wayfit.population import sampling
from wayfit.population.agents import draw_agents
from wayfit.population.analysis import population_tables
from wayfit.population.columns import COLUMNS
from wayfit.population.comparison import compare_populations
from wayfit.population.findings import concluded, findings_table
from wayfit.population.sentences import passages
from wayfit.simulation.cohort import by_trial
from wayfit.simulation.walk import simulate_walks
from wayfit.study.participants import in_long_form
from wayfit.tables.results import read_result, write_result

METHOD = Method()
MAP = find_model("model_based", METHOD)
PHASES = {"1 / off": ("1", "off"), "1 / on": ("1", "on"), "2 / off": ("2", "off"), "2 / on": ("2", "on")}
SETTINGS = Statistics(groups=["group"], covariates=["age"], smallest_effects={"theta": 1.0})


def estimate(study, people=None, settings=None, model=MAP):
    settings = settings or Statistics()
    return population_tables(study, model, METHOD, in_long_form(people), settings, seed=1, smallest_link=0.4)


@pytest.fixture(scope="module")
def crossed():
    """θ is 2 higher on the drug, 2 higher in group 007 than in 7, and falls by 0.05 a year. Sessions are alike."""
    random = np.random.default_rng(5)
    design = simulated(40, 1, "wide", phases=[{"name": name, "trials": 40} for name in PHASES])
    people = pd.DataFrame({"participant": design.participants, "group": ["007"] * 12 + ["7"] * 28})
    people["age"] = random.uniform(20, 70, 40) + 10 * (people["group"] == "007")
    own = 5 + 2 * (people["group"] == "007") - 0.05 * (people["age"] - 45) + random.normal(0, 0.6, 40)
    truth = pd.concat(
        people.assign(phase=phase, theta=own + 2 * (drug == "on")) for phase, (_, drug) in PHASES.items()
    )
    walks = simulate_walks(design, MAP, by_trial(truth, design, MAP), METHOD, np.arange(40), 200)
    trials = walks.trials
    # One person lacks a session, one has a single trial, and one has no age.
    lacking = (trials["participant"] == "sim020") & trials["phase"].isin(["2 / off", "2 / on"])
    study = walks.take_trials(
        ~(lacking | ((trials["participant"] == "sim021") & (trials["trial"] > 1))).to_numpy()
    )
    levels = pd.DataFrame(PHASES.values(), list(PHASES), ["session", "drug"], dtype="category")
    people.loc[39, "age"] = np.nan
    return estimate(replace(study, factor_levels=levels), people, SETTINGS), truth


def test_crossed_factors_groups_and_covariates_are_told_apart(crossed):
    effects = crossed[0]["effects"].query("kind != 'within'").set_index("factor")
    for factor, true, verdict in [
        ("drug", -2, "lower"),
        ("group", 2, "higher"),
        ("age", -0.05, "negative"),
        ("session", 0, "no difference"),
    ]:
        row = effects.loc[factor]
        assert row["verdict"] == verdict
        assert abs(row["estimate"] - true) < 3 * row["se"]
    assert effects.loc["session × drug", "verdict"] in ("no difference", "cannot tell")
    assert list(effects.loc["group", ["a", "b"]]) == ["007", "7"]


def test_each_person_is_shrunk_towards_their_own_group(crossed):
    tables, truth = crossed
    people = tables["participants"].merge(truth, on=["participant", "phase"], suffixes=("", "_true"))
    assert len(people) == 39 * 4 - 2 - 3
    assert tables["diagnostics"]["left_out"].item() == "sim040"
    assert (np.abs(people["theta"] - people["theta_true"]) < 2 * people["theta_sd"]).mean() > 0.88
    assert people.query("participant == 'sim021'")["theta_sd"].item() > 1.3 * people["theta_sd"].median()


def test_stability_and_reliability_are_separate_numbers(crossed):
    stability, reliability = crossed[0]["correlations"], crossed[0]["reliability"]
    assert len(stability) == 6
    assert (stability["estimate"] > 0.4).all()
    assert reliability["estimate"].between(0.3, 0.95).all()


def test_agents_come_from_the_estimated_population(crossed):
    tables, truth = crossed
    cells = pd.DataFrame({"participant": np.arange(4000).repeat(2), "phase": ["1 / off", "1 / on"] * 4000})
    agents = draw_agents(tables["scores"], MAP, cells, np.random.default_rng(0)).groupby("phase")["theta"]
    true = truth.groupby("phase")["theta"]
    np.testing.assert_allclose(agents.mean(), true.mean().iloc[:2], atol=0.3)
    np.testing.assert_allclose(agents.std(), true.std().iloc[:2], atol=0.35)
    assert draw_agents(tables["scores"].head(0), MAP, cells, np.random.default_rng(0)) is None


def evidence_for(**gaps):
    """Ten people's log evidence in one phase. A model is (k, log likelihood by person, cost of its population)."""
    rows = [
        pd.DataFrame(
            {"participant": range(10), "phase": "a", "model": name, "k": k, "shortfall": 0.0}
        ).assign(log_likelihood=own, log_evidence=np.asarray(own) - cost / 10)
        for name, (k, own, cost) in (
            dict.fromkeys(PAPER_MODELS, (2, -50 + np.arange(10) % 2, 0)) | gaps
        ).items()
    ]
    return pd.concat(rows)


def stored(tables, folder):
    for name, table in tables.items():
        write_result(table, folder / f"{name}.csv", simulated=True)
    return {name: read_result(folder / f"{name}.csv") for name in tables}


def test_sentences_and_figures_keep_the_users_names(crossed, tmp_path):
    tables = stored(concluded(crossed[0] | {"evidence": evidence_for()}, SETTINGS), tmp_path)
    found = passages({f"population/{name}.csv": table for name, table in tables.items()})
    said = {passage.topic: passage for passage in reversed(found)}
    assert "In group 007 compared with 7, θ was higher" in said["groups"].answer
    assert any(
        "θ did not differ between 1 and 2 by as much as 1 " in line for line in said["phases"].sentences
    )
    assert "With higher age, θ was lower" in said["covariates"].answer
    figure = draw_figure(FIGURES["population_groups"], {"population/means": tables["means"]})
    drawn = figure.axes[0].containers[0].lines[0].get_ydata()
    np.testing.assert_allclose(drawn.astype(float), tables["means"].query("group == '007'")["estimate"])
    with pytest.raises(InputError, match=r"'thta'. Valid: theta"):
        concluded(crossed[0] | {"evidence": evidence_for()}, Statistics(smallest_effects={"thta": 1}))


def test_the_navigator_leads_where_the_hybrid_misses(crossed, tmp_path):
    both = {
        name: pd.concat([table.assign(model="hybrid"), table.assign(model="navigator")])
        for name, table in crossed[0].items()
    }
    tables = stored(concluded(both | {"evidence": evidence_for()}, SETTINGS), tmp_path)
    results = {f"population/{name}.csv": table for name, table in tables.items()}
    for misses, leader in [(False, "hybrid"), (True, "navigator")]:
        results["audit/predictive.csv"] = pd.DataFrame({"model": ["hybrid"], "phase": "a", "misses": misses})
        assert f"(under the {leader})" in next(
            each.answer for each in passages(results) if each.topic == "groups"
        )


def test_there_is_no_verdict_without_convergence_or_enough_people(monkeypatch):
    few = estimate(simulated(4, 1))
    assert few["diagnostics"]["note"].item() == "fewer than 5 participants"
    assert all(list(few[name]) == columns.split() for name, columns in COLUMNS.items())
    monkeypatch.setattr(sampling, "FEWEST_DRAWS", np.inf)
    monkeypatch.setattr(sampling, "MOST_CHAINS", 2)
    tables = estimate(simulated(6, 1))
    assert set(tables["effects"]["verdict"]) == set(tables["correlations"]["verdict"]) == {"withheld"}
    assert tables["effects"]["p"].isna().all()
    assert tables["participants"].empty


def test_the_navigators_learned_values_are_not_compared_between_phases():
    model = find_model("map+model_free", METHOD)
    verdicts = estimate(simulated(8, 1), model=model)["effects"].set_index("parameter")["verdict"]
    assert verdicts["model_free"] == "not a test"
    assert verdicts["map"] in ("lower", "cannot tell")


def test_the_goals_pull_is_known_where_its_parts_are_not():
    design, walker = replace(simulated(16, 1), goals_known=True), find_model("map", METHOD)
    truth = {"map": np.full(len(design.trials), 0.7)}
    walks = simulate_walks(design, walker, truth, METHOD, np.arange(16), 200)
    tables = estimate(walks, model=find_model("map+beeline", METHOD))
    means = tables["means"].query("phase == 'random'").set_index("parameter")
    assert means.loc["goal_pull", "estimate"] == pytest.approx(0.7, abs=0.05)
    assert means.loc["goal_pull", "se"] < means.loc["map", "se"] * 0.75
    assert tables["participants"]["goal_pull"].mean() == pytest.approx(0.7, abs=0.07)


def test_groups_that_share_no_phase_are_not_compared():
    study = simulated(12, 1)
    first = study.trials["participant"].isin(study.participants[:6])
    study = study.take_trials((first == (study.trials["phase"] == "fixed")).to_numpy())
    people = pd.DataFrame({"participant": study.participants, "group": ["a"] * 6 + ["b"] * 6})
    effects = estimate(study, people, Statistics(groups=["group"]))["effects"]
    assert set(effects["verdict"]) == {"withheld"}
    assert effects["estimate"].isna().all()


NOISE = np.tile([0.2, -0.2], 5)


@pytest.mark.parametrize(
    ("hybrid", "verdicts"),
    [
        ((4, 2 + NOISE, 8), ["worse", "best"]),
        ((4, 2 + NOISE + [5000, *[0] * 9], 8), ["worse", "best"]),
        ((4, NOISE, 8), ["simplest that fits", "no better"]),
        ((4, NOISE - 2, 8), ["best", "worse"]),
        ((4, [100, *[0] * 9], 8), ["simplest that fits", "no better"]),
        ((4, 2 + 40 * NOISE + np.arange(10) % 3 * 4, 8), ["cannot tell", "cannot tell"]),
    ],
)
def test_a_richer_model_must_win_across_people(hybrid, verdicts):
    table = compare_populations(evidence_for(model_based=(1, np.zeros(10), 2), hybrid=hybrid))
    assert list(table.query("family == 'hybrid'")["verdict"]) == ["worse", *verdicts]


@pytest.mark.parametrize(
    ("a", "b", "low", "high", "p", "verdict"),
    [
        ("fixed", "random", -0.4, -0.2, 0.001, "reproduced"),
        ("random", "fixed", -0.4, -0.2, 0.001, "not reproduced"),
        ("fixed", "random", -0.2, 0.1, 0.5, "cannot tell"),
        ("random", "fixed", -0.2, 0.05, 0.3, "not reproduced"),
    ],
)
def test_a_finding_takes_the_published_direction_in_either_order_of_phases(a, b, low, high, p, verdict):
    row = {"model": "hybrid", "parameter": "omega", "kind": "overall", "factor": "phase", "a": a, "b": b}
    row |= {
        "estimate": (low + high) / 2,
        "ci_low": low,
        "ci_high": high,
        "p": p,
        "smallest": 0.1,
        "verdict": "any",
    }
    correlations = pd.DataFrame(columns=COLUMNS["correlations"].split())
    found = findings_table(pd.DataFrame([row]), correlations, [a, b], Statistics()).set_index("finding")[
        "verdict"
    ]
    assert found["Between phases: omega"] == verdict
    assert found["Between phases: theta"] == "withheld"
