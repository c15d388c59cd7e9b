"""The config's phases as trials: a goal and a start for each."""

from dataclasses import replace

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.config.simulation import Phase, Simulation
from wayfit.errors import InputError
from wayfit.models.paper import Paper
from wayfit.running.seeds import generator
from wayfit.simulation.walk import simulate_walks
from wayfit.study.maze import Maze
from wayfit.study.read_maze import rooms_as_goals
from wayfit.study.study import KINDS, Study


def lay_out_trials(
    maze: Maze, goals: pd.DataFrame, simulation: Simulation, names: list[str], seed: int
) -> Study:
    """A study for `simulate_walks` to walk: free trials hold only their start."""
    blocks = simulation.phases
    if goals.empty:
        named = [goal for block in blocks for goal in block.goals]
        _positions(named, maze.rooms, "goal", "the maze's rooms, as there is no `data.goals`")
        goals = rooms_as_goals(pd.Index(named, dtype=str).unique(), maze)
    goal_names = pd.Index(goals["goal"].astype(str).unique())
    options = [_block_options(block, maze, goals, goal_names) for block in blocks]

    goal, start = [], []
    for name in names:
        random = generator(seed, "design", name)
        for block, (_, wanted, starts) in zip(blocks, options, strict=True):
            rounds = np.tile(wanted, (-(-block.trials // len(wanted)), 1))
            goal.append(
                (random.permuted(rounds, axis=1) if block.order == "shuffled" else rounds).ravel()[
                    : block.trials
                ]
            )
            start.append(
                np.resize(starts, block.trials) if block.starts else random.choice(starts, block.trials)
            )

    lengths = [block.trials for block in blocks]

    def by_block(values: list[str], categories: object = None) -> pd.Categorical:
        known = pd.Index(list(dict.fromkeys(values)) if categories is None else categories, dtype=str)
        return pd.Categorical.from_codes(
            np.tile(np.repeat(known.get_indexer(values), lengths), len(names)), known
        )

    trials = pd.DataFrame(
        {
            "participant": pd.Categorical.from_codes(np.repeat(np.arange(len(names)), sum(lengths)), names),
            "phase": by_block([block.name for block in blocks]),
            "trial": np.tile(np.arange(1, sum(lengths) + 1), len(names)),
            "goal": pd.Categorical.from_codes(np.concatenate(goal), goal_names),
            "layout": by_block([layout for layout, _, _ in options], maze.layouts),
            "environment": by_block([block.environment for block in blocks]),
            "kind": by_block([block.kind for block in blocks], KINDS),
            "n_visits": 1,
        }
    )
    design = Study(maze, goals, trials, np.concatenate(start).astype(np.int32), simulated=True)
    return _with_set_paths(design, simulation.max_moves, seed)


def _block_options(
    block: Phase, maze: Maze, goals: pd.DataFrame, goal_names: pd.Index
) -> tuple[str, np.ndarray, np.ndarray]:
    """The block's layout, its goals, and the rooms that it may start from."""
    layout = block.layout or (maze.layouts[0] if len(maze.layouts) == 1 else "")
    [layout_code] = _positions([layout], maze.layouts, f"layout of phase {block.name}", "the maze's layouts")
    present = goals[goals["layout"] == layout]
    available = pd.Index(present["goal"].astype(str).unique())
    wanted = block.goals or list(available)
    if not wanted:
        raise InputError(
            f"Phase {block.name} of `simulation` has no goal. Give `data.goals`, or the phase's `goals`."
        )
    _positions(wanted, available, f"goal of phase {block.name}", "the goals in its layout")
    starts = _positions(block.starts, maze.rooms, f"start of phase {block.name}", "the maze's rooms")
    if not block.starts:
        starts = np.setdiff1d(
            maze.door_from[maze.is_open[layout_code]], maze.rooms.get_indexer(present["room"])
        )
        if not len(starts):
            raise InputError(
                f"Phase {block.name} of `simulation` needs `starts`: every room with a door is a goal's."
            )
    return layout, goal_names.get_indexer(wanted), starts


def _positions(wanted: list, known: pd.Index, what: str, among: str) -> np.ndarray:
    found = known.get_indexer(pd.Index(wanted, dtype=object))
    if (found < 0).any():
        listed = ", ".join(map(repr, known[:12])) + (", ..." if len(known) > 12 else "")
        raise InputError(
            f"In `simulation`, the {what} is {wanted[found.argmin()]!r}. It should be one of {among}: {listed}."
        )
    return found


def _with_set_paths(design: Study, max_moves: int, seed: int) -> Study:
    """Give guided trials a shortest path, and probes their length."""
    kind = design.trials["kind"]
    if (kind == "guided").any():
        as_free = replace(
            design, trials=design.trials.assign(kind=pd.Categorical(["free"] * len(kind), KINDS))
        )
        # With γ this near 1, values still differ far from the goal, and at this θ the best door is certain.
        guide = Method(gamma=1 - 1e-5)
        seeds = np.array([generator(seed, "guide", name).integers(2**32) for name in design.participants])
        limit = np.where(kind == "guided", len(design.maze.rooms), 0)
        guided = simulate_walks(as_free, Paper(guide).model_based, {"theta": 1e9}, guide, seeds, limit)
        design = replace(guided, trials=guided.trials.assign(kind=kind))
    copies = np.where(kind == "probe", max_moves + 1, 1)
    visits = np.repeat(design.visits, np.repeat(copies, design.trials["n_visits"]))
    return design.with_walks(design.trials["n_visits"].to_numpy() * copies, visits)
