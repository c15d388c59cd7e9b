from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks.evidence import FEW_VISITS, KINDS, METHOD, evidence, only, simulate
from benchmarks.studies import real, simulated
from tests.audit.small_studies import cohort, results_of, tiny
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.evidence.figures import evidence_figure
from wayfit.audit.evidence.sentences import passages
from wayfit.audit.evidence.verdicts import judge_strategies
from wayfit.config.data import Data
from wayfit.config.statistics import Statistics
from wayfit.fitting.fitted import FittedStudy
from wayfit.simulation.walk import simulate_walks
from wayfit.study.participants import in_long_form
from wayfit.study.read import read_study


def audited(study):
    """The check needs none of the paper's fits."""
    return AuditedStudy(FittedStudy(study, METHOD, pd.DataFrame()))


def large_maze():
    steps = str(Path(__file__).parents[2] / "cases" / "large-maze.csv")
    return read_study(Data(steps=steps, grid={"rows": 15, "cols": 15}, goals={"a": 225})).study


def used(table):
    return set(table.loc[table["verdict"] == "used", "strategy"])


@pytest.mark.parametrize("kind", ["Q-learning", "beeline", "map with habit", "hybrid"])
def test_walkers_are_credited_with_what_they_have(kind):
    table = evidence(simulate(KINDS[kind], 30, 1)).query("phase == 'random'")
    assert used(table) & {"map", "model_free"} == set(KINDS[kind].has)
    assert (table["tested_with"] == "").all()


def test_planners_in_a_large_open_maze_use_a_map_or_a_beeline_and_no_learned_values():
    study = large_maze()
    tables = results_of("evidence", audited(study))
    rows = tables["strategy_evidence"].set_index("strategy")
    assert used(tables["strategy_evidence"]) == {"map", "beeline"}
    assert rows.loc[["map", "beeline"], "tested_with"].tolist() == ["beeline", "map"]
    assert passages(tables, None)[0].answer == (
        "The participants use a map or a beeline, which this study cannot tell apart; "
        "they need no learned values."
    )
    # These agents are all but the navigator, so trees that did much better would have seen the answers.
    assert abs(tables["strategy_ceiling"]["left"].item()) < 0.02


def test_without_positions_the_answer_says_that_the_map_may_be_a_beeline():
    study = large_maze()
    tables = results_of("evidence", audited(replace(study, maze=replace(study.maze, positions=None))))
    assert (
        "a map, or a beeline, which only the rooms' positions could rule out"
        in passages(tables, None)[0].answer
    )


def test_the_papers_open_grid_cannot_tell_a_map_from_a_beeline():
    assert evidence(simulated(6, 1)).query("strategy == 'map'")["tested_with"].tolist() == ["beeline"] * 2


def test_no_map_is_found_in_a_first_trial(real_data):
    study = real("xu")
    first = study.take_trials(study.first_trial[:-1])
    known = replace(first, goals_known=True)
    seekers = simulate_walks(
        known, only("novelty", FEW_VISITS)(), {"novelty": 1.5}, METHOD, np.arange(12), 300
    )
    unknown, people, agents = (evidence(each).set_index("strategy") for each in (first, known, seekers))
    assert unknown.loc[["map", "beeline"], "reason"].tolist() == [
        *("it never tells the doors apart", "the maze has no positions")
    ]
    assert {people.loc["map", "verdict"], agents.loc["map", "verdict"]} <= {"cannot tell", "not needed"}


def test_one_groups_map_is_not_lent_to_the_other():
    planners, learners = (simulate(KINDS[kind], 24, 2) for kind in ("map", "SARSA"))
    plans = planners.trials["participant"].cat.codes.to_numpy() % 2 == 0
    paths = [np.split(each.visits, each.first_visit[1:-1]) for each in (learners, planners)]
    walks = [paths[int(own)][trial] for trial, own in enumerate(plans)]
    study = planners.with_walks(np.array([*map(len, walks)]), np.concatenate(walks))
    who = pd.DataFrame({"participant": study.participants, "kind": ["planners", "learners"] * 12})
    case = replace(audited(study), participants=in_long_form(who), statistics=Statistics(groups=["kind"]))
    tables = results_of("evidence", case)
    by_group = tables["strategy_evidence"].query("phase == 'random' and strategy in ['map', 'model_free']")
    assert used(by_group.query("group == 'planners'")) == {"map"}
    assert used(by_group.query("group == 'learners'")) == {"model_free"}
    assert list(by_group["group"].unique()) == ["", "planners", "learners"]
    figure = evidence_figure(tables["strategy_evidence"], tables["strategy_profiles"])
    assert "kind: planners" in [text.get_text() for text in figure.legends[0].get_texts()]


@pytest.mark.parametrize(
    "study", [tiny, lambda: cohort(1, [("a", 1)]), lambda: cohort(2, [("a", 2), ("b", 4)])]
)
def test_a_tiny_study_gets_no_verdict(study):
    tables = results_of("evidence", audited(study()))
    assert set(tables["strategy_evidence"]["verdict"]) == {"not testable"}
    assert "cannot be tested" in passages(tables, None)[0].answer
    assert evidence_figure(tables["strategy_evidence"], tables["strategy_profiles"]).axes[0].texts


@pytest.mark.parametrize(
    ("gain", "spread", "weight", "verdict"),
    [
        (0.02, 0.01, 1.0, "used"),
        (0.02, 0.01, -1.0, "opposite"),
        (0.02, 0.01, 0.1, "cannot tell"),
        (0.002, 0.02, 1.0, "cannot tell"),
        (0.0005, 0.0001, 1.0, "not needed"),
        (-0.002, 0.004, 0.0, "not needed"),
        (0.0, 0.004, 1.0, "cannot tell"),
        (-0.02, 0.01, 0.0, "cannot tell"),
    ],
)
def test_a_verdict_needs_a_gain_and_a_sign(gain, spread, weight, verdict):
    gains = gain + spread * np.linspace(-1, 1, 8)
    losses = pd.DataFrame({"strategy": "map", "gain": gains, "weight": weight, "weight_error": 0.1})
    row = judge_strategies(losses.assign(test_choices=9, informative=9), ("map",)).iloc[0]
    assert row["verdict"] == verdict
    assert row["p"] == pytest.approx(stats.ttest_1samp(gains, 0, alternative="greater").pvalue)
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(stats.ttest_1samp(gains, 0).confidence_interval())


def test_one_participant_is_tested_over_their_trials():
    row = (
        evidence(simulate(KINDS["SARSA"], 1, 3))
        .query("phase == 'random' and strategy == 'model_free'")
        .iloc[0]
    )
    assert row[["n", "unit", "verdict"]].tolist() == [1, "trials", "used"]
