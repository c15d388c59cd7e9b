"""Each strategy's values by hand, and its weight from simulated walks."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.evidence import Kind, simulate
from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.errors import InputError
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fit import fit_model
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.replay import replay
from wayfit.models.catalogue import find_model, left_out_notice
from wayfit.models.names import STRATEGIES, rival_files
from wayfit.models.strategies.mix import FEATURES
from wayfit.study.read import read_study

METHOD = Method()
# 1 2 3
# 4 5 6
# 7 8 9
GRID = {"grid": {"rows": 3, "cols": 3}}


def study_of(trials, maze=GRID, **settings):
    """A trial is its path, or a dict with a `path` and any columns."""
    trials = [{"goal": "9"} | (each if isinstance(each, dict) else {"path": each}) for each in trials]
    rows = [
        {**trial, "participant": "p", "trial": number, "step": step, "room": str(room)}
        for number, trial in enumerate(trials)
        for step, room in enumerate(trial["path"])
    ]
    return read_study(Data(steps=pd.DataFrame(rows).drop(columns="path"), **maze, **settings)).study


def last_values(strategy, study):
    """By the room behind each door, at the study's last move."""
    choices = find_choices(study, METHOD)
    values = replay(find_model(strategy, METHOD), choices, pd.DataFrame({strategy: [0.0]})).values[:, 0]
    first = choices.walks.moves["first_option"][-1]
    rooms = study.maze.rooms[choices.walks.options["to"][first : len(values)]]
    return dict(zip(map(int, rooms), values[first:], strict=True))


FOUND = [5, 6, 9]
NEAR = 2 / (1 - 0.8**2) / 0.8**3
ROOT_2, ROOT_5 = np.sqrt([2, 5])


@pytest.mark.parametrize(
    ("strategy", "trials", "expected"),
    [
        ("map", [FOUND, [5, 2]], {2: -1, 4: -1, 6: 1, 8: 1}),
        ("map_near", [FOUND, [2, 1]], {1: NEAR * 0.8**4 + 1, 3: NEAR * 0.8**2 - 1, 5: NEAR * 0.8**2 - 1}),
        # From 2, two doors of three lead nearer, so taking one is 2/3 above chance. The usual was 0.
        ("map_on_course", [FOUND, [2, 5, 2]], {2: -0.2, 4: -0.2, 6: 0.2, 8: 0.2}),
        ("beeline", [FOUND, [2, 1]], {1: ROOT_5 - 2 * ROOT_2, 3: ROOT_5 - 2, 5: ROOT_5 - ROOT_2}),
        # The reward's error of 1, times α = 0.5, times a trace of λ = 0.5.
        ("model_free", [FOUND, [5, 2]], {2: 0, 4: 0, 6: 0.25, 8: 0}),
        ("habit", [FOUND, {"goal": "2", "path": [5, 2]}, [5, 4]], {2: 0.3, 4: 0, 6: 0.21, 8: 0}),
        ("turn_back", [[4, 5, 2]], {2: 0, 4: -1, 6: 0, 8: 0}),
        ("heading", [FOUND, [1, 4, 5, 2]], {2: -0.25, 4: -0.5, 6: 0.5, 8: 0.25}),
        ("novelty", [FOUND, [6, 3, 2, 5, 4]], {2: 2**-0.5, 4: 1, 6: 3**-0.5, 8: 1}),
        ("recency", [[8, 9], [4, 1, 2, 5, 4]], {2: 0, 4: -(0.8**3), 6: 0, 8: 0}),
        ("edge", [[2, 1]], {1: 1, 3: 1, 5: np.exp(-1)}),
        ("openness", [[2, 1]], {1: np.log(2), 3: np.log(2), 5: np.log(4)}),
    ],
)
def test_values_by_hand(strategy, trials, expected):
    assert last_values(strategy, study_of(trials)) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("strategy", ["map", "map_near", "beeline"])
@pytest.mark.parametrize(
    ("before", "known", "pulls"),
    [
        ([], False, False),
        ([], True, True),
        ([[5, 6, 3]], False, False),
        ([{"goal": "", "path": [6, 9, 8]}], False, True),
        ([{"goal": "8", "path": [6, 9, 8]}], False, True),
        ([{"kind": "probe", "path": [6, 9, 8]}], False, False),
        ([{"environment": "other", "path": FOUND}], False, False),
    ],
)
def test_a_goal_pulls_only_once_it_is_known(strategy, before, known, pulls):
    usual = {"kind": "free", "environment": "first"}
    trials = [usual | (each if isinstance(each, dict) else {"path": each}) for each in [*before, [5, 2]]]
    values = last_values(strategy, study_of(trials, goals_known=known))
    assert any(values.values()) == pulls


def ring(without=()):
    """Eight rooms in a ring, and in the layout "new" without these doors."""
    pairs = [(room, room % 8 + 1) for room in range(1, 9)]
    rows = [
        (layout, str(a), str(b))
        for layout, closed in {"old": (), "new": without}.items()
        for pair in pairs
        for a, b in (pair, pair[::-1])
        if pair not in closed
    ]
    return pd.DataFrame(rows, columns=["layout", "from", "to"])


@pytest.mark.parametrize(("path", "expected"), [([1, 2], {2: 1, 8: -1}), ([1, 2, 3, 2, 1, 8], {2: -1, 8: 1})])
def test_a_new_wall_is_known_only_once_it_is_seen(path, expected):
    trials = [{"goal": "4", "layout": "old", "path": [3, 4]}, {"goal": "4", "layout": "new", "path": path}]
    assert last_values("map", study_of(trials, {"doors": ring([(3, 4)])})) == expected


@pytest.mark.parametrize(
    ("later", "expected"),
    [([[1, 2]], {2: 1, 8: -1}), ([[2, 3, 2, 1, 8]], {2: 0, 8: 0}), ([[8, 7], [1, 2]], {2: -1, 8: 1})],
)
def test_a_goal_that_moves_pulls_to_where_it_was_last_found(later, expected):
    goals = pd.DataFrame({"goal": "cheese", "layout": ["old", "new"], "room": ["3", "7"]})
    trials = [("old", [2, 3]), *(("new", path) for path in later)]
    trials = [{"goal": "cheese", "layout": layout, "path": path} for layout, path in trials]
    assert last_values("map", study_of(trials, {"doors": ring(), "goals": goals})) == expected


def test_map_and_map_near_together_are_the_papers_map():
    choices = find_choices(study_of([[1, 2, 1, 4, 5, 2, 3, 6, 9]], goals_known=True), METHOD)
    weight = 7 / NEAR
    mixed = Likelihood(find_model("map+map_near", METHOD), choices).nll({"map": weight, "map_near": weight})
    assert mixed == pytest.approx(Likelihood(find_model("model_based", METHOD), choices).nll({"theta": 7}))


def test_every_weight_is_recovered_from_simulated_walks():
    truth = dict(zip(STRATEGIES, [0.5, 0.3, 0.5, 0.4, 2, 0.8, 1, 0.6, 1.5, 1, -0.6, 0.7], strict=True))
    navigator = find_model("navigator", METHOD)
    study = simulate(Kind(lambda: navigator, {name: (mean, 0) for name, mean in truth.items()}, ()), 150, 1)
    fits = fit_model(navigator, find_choices(study, METHOD)).query("phase == 'random'")
    assert fits[list(truth)].median().to_dict() == pytest.approx(truth, rel=0.3)


def test_perfect_separation_gives_a_finite_flagged_weight():
    study = study_of([[1, 2, 3, 6, 9], [1, 4, 5, 8, 9]] * 20, goals_known=True)
    fit = fit_model(find_model("map+turn_back", METHOD), find_choices(study, METHOD)).iloc[0]
    assert 1 < fit["map"] < 10
    assert "map" in fit["at_bound"].split()


def test_a_strategy_that_never_applies_is_unidentified_and_a_fixed_one_is_kept():
    choices = find_choices(study_of([[1, 2, 1, 4, 5, 2, 3, 2]]), METHOD)
    model = find_model("map+turn_back", METHOD)
    fit = fit_model(model, choices).iloc[0]
    assert fit[["map", "unidentified", "at_bound", "k"]].tolist() == [0, "map", "", 2]
    assert fit_model(model, choices, fixed={"turn_back": 2.0}).iloc[0][["turn_back", "k"]].tolist() == [2, 1]


def test_without_positions_those_that_need_them_are_left_out():
    maze = study_of([FOUND]).maze
    bare = find_model("navigator", METHOD, maze=replace(maze, positions=None))
    assert set(find_model("navigator", METHOD, maze=maze).bounds) - set(bare.bounds) == {
        *("beeline", "heading", "edge")
    }


def test_the_run_says_what_was_left_out():
    maze = study_of([FOUND]).maze
    assert left_out_notice("map+edge", replace(maze, positions=None)).startswith(
        "map+edge leaves out edge, as"
    )
    assert left_out_notice("map+edge", maze) == left_out_notice("map", replace(maze, positions=None)) == ""


def test_the_explorer_knows_nothing_about_any_goal():
    paths, explorer = [[1, 2, 5, 6], [4, 5, 2, 5, 6], [5, 4, 1, 2]], find_model("explorer", METHOD)
    studies = (
        study_of([{"goal": goal, "path": path} for goal, path in zip(goals, paths, strict=True)])
        for goals in ("662", "979")
    )
    first, second = (fit_model(explorer, find_choices(study, METHOD))["nll"] for study in studies)
    assert first.tolist() == second.tolist()


def test_mixes_are_named_in_the_config_and_leave_the_users_files_their_names(tmp_path):
    assert tuple(FEATURES) == STRATEGIES
    assert list(rival_files(["map + habit", "novelty"])) == ["map+habit", "novelty"]
    with pytest.raises(InputError, match=r"'map\+habbit'.*as in map\+habit"):
        rival_files(["map+habbit"])
    for name in ("habit", "navigator"):
        (file := tmp_path / f"{name}.py").write_text("def declare(paper):\n    return paper.td0\n")
        assert list(find_model(str(file), METHOD).bounds) == ["alpha", "theta"]
        with pytest.raises(InputError, match="two models called"):
            rival_files([name, str(file)])


def test_a_users_feature_gets_the_rooms_positions(tmp_path):
    (file := tmp_path / "east.py").write_text(
        "from wayfit import Feature\n"
        "def east(agent, move, option):\n    return agent.graph.x[option.to] - agent.graph.x[move.room]\n"
        "def declare(paper):\n    return paper.model(Feature(east))\n"
    )
    nll = Likelihood(find_model(str(file), METHOD), find_choices(study_of([[1, 2]]), METHOD)).nll(
        {"theta": 2}
    )
    assert nll.item() == pytest.approx(np.log1p(np.exp(-2)))


def test_a_guessed_move_teaches_but_is_not_scored():
    study = study_of([FOUND, [5, 2]])
    guessed = replace(study, guessed=np.arange(5) == 1)
    assert find_choices(guessed, METHOD).table["n_choices"].tolist() == [2]
    assert last_values("model_free", guessed) == last_values("model_free", study)


def test_openness_does_not_point_to_the_goal_in_open_space():
    spokes = [(str(a), str(b)) for room in (1, 2, 3, 4, 9) for a, b in ((5, room), (room, 5))]
    doors = pd.DataFrame([*spokes, ("1", "2"), ("2", "1")], columns=["from", "to"])
    assert not any(last_values("openness", study_of([[5, 1]], {"doors": doors})).values())
