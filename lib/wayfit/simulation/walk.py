"""Agents that follow a model through a study's trials."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from wayfit.compiled.cache import inline, lean_kernel
from wayfit.compiled.lanes import LANES
from wayfit.config.method import Method
from wayfit.models.graph import Plans, describe, plan_trial
from wayfit.models.learner import (
    CONTRAST,
    LEARN,
    LOOK,
    Learners,
    Tape,
    forget,
    learning_points,
    prepare,
    run_pass,
    set_parameters,
)
from wayfit.models.model import Model
from wayfit.models.moves import MOVE, NONE, OPTION, Cells, enter_room, forget_cells, take_door
from wayfit.study.study import Study

MOST_VISITS_AT_ONCE = 20_000_000


class Script(NamedTuple):
    """What the agents are to do, by trial."""

    first_visit: np.ndarray
    visits: np.ndarray
    follows: np.ndarray
    most_moves: np.ndarray
    forgets: np.ndarray
    points: np.ndarray
    weights: np.ndarray


def simulate_walks(
    design: Study,
    model: Model,
    parameters: Mapping[str, Any],
    method: Method,
    seeds: np.ndarray,
    max_moves: int | np.ndarray,
) -> Study:
    """The design's trials, walked afresh from the same starts.

    Each parameter is a number or has a value for each trial, and `seeds` has one for each participant.
    Guided trials and those without a goal keep the design's path, and probes keep its number of moves.
    """
    trials = design.trials
    graph, plans, records = describe(design, method)
    follows = ~design.scored_trials
    most_moves = np.where(follows | (trials["kind"] == "probe"), np.diff(design.first_visit) - 1, max_moves)
    forgets = np.zeros(len(trials), bool)
    if method.carry == "reset":
        forgets = np.diff(trials["phase"].cat.codes.to_numpy(), prepend=-1) != 0
    forgets[design.first_trial[:-1]] = True
    weights = np.zeros((len(trials), len(model.features)))
    if model.features:
        weights[:] = model.weights(parameters)
    points = learning_points(model, parameters, (len(trials),))
    if not (np.isfinite(points).all() and np.isfinite(weights).all()):
        raise ValueError(f"Simulating {model.name} needs a number for each of its parameters in every trial.")
    script = Script(
        design.first_visit, np.array(design.visits, np.int32), follows, most_moves, forgets, points, weights
    )

    most_visits = np.append(0, np.cumsum(most_moves + 1))[design.first_trial]
    most_doors = int(np.diff(graph.first_door).max())
    n_cells = np.minimum(np.diff(most_visits) * most_doors, graph.n_goals * len(graph.door_to))
    learners = prepare(model, graph, n_cells, design.n_environments, most_doors)
    nobody = np.zeros(1, np.int64)  # the one move belongs to a problem that no pass scores
    tape = Tape(graph, np.zeros(1, MOVE), np.zeros(most_doors, OPTION), nobody, nobody, np.zeros((0, LANES)))
    longest = np.diff(most_visits).max(initial=0)
    cells = Cells.empty(len(design.maze.rooms), longest)
    room_for_visits = np.empty(min(most_visits[-1], MOST_VISITS_AT_ONCE + longest), np.int32)

    n_visits, walked, done = np.zeros(len(trials), np.int64), [np.zeros(0, np.int32)], 0
    while done < len(seeds):
        done, filled = _walk(
            *(learners, tape, plans, cells, records, script, design.first_trial, np.array(seeds, np.uint32)),
            *(done, len(room_for_visits) - longest, room_for_visits, n_visits, np.empty(most_doors)),
        )
        walked.append(room_for_visits[:filled].copy())
    return replace(design.with_walks(n_visits, np.concatenate(walked)), simulated=True)


@inline
def _run(learners: Learners, tape: Tape, participant: int, mode: int) -> None:
    for feature in range(len(learners.address)):
        run_pass(learners.address[feature], (learners, tape, feature, participant, NONE, 0, 1, 1, mode))


@inline
def _draw(learners: Learners, weights: np.ndarray, n_options: int, odds: np.ndarray, uniform: float) -> int:
    """Eq. 7: a door, with probability in proportion to exp(logit)."""
    highest, total = -np.inf, 0.0
    for option in range(n_options):
        odds[option] = 0.0
        for feature in range(len(weights)):
            odds[option] += weights[feature] * learners.out[feature, option, 0]
        highest = max(highest, odds[option])
    for option in range(n_options):
        total += math.exp(odds[option] - highest)
        odds[option] = total
    if not total >= 1:
        raise ValueError("A feature gave a value that is not a finite number.")
    choice = 0
    while choice < n_options - 1 and odds[choice] <= uniform * total:
        choice += 1
    return choice


@lean_kernel
def _walk(
    learners: Learners,
    tape: Tape,
    plans: Plans,
    cells: Cells,
    trials: np.ndarray,
    script: Script,
    first_trial: np.ndarray,
    seeds: np.ndarray,
    participant: int,
    enough: int,
    visits: np.ndarray,
    n_visits: np.ndarray,
    odds: np.ndarray,
) -> tuple[int, int]:
    """From this participant on, until `visits` is nearly full. Returns the next participant and the visits made."""
    move, filled = tape.moves[0], 0
    while participant < len(seeds) and filled <= enough:
        np.random.seed(seeds[participant])  # noqa: NPY002 (numba's own generator)
        forget_cells(cells)
        for row in range(first_trial[participant], first_trial[participant + 1]):
            trial, start = trials[row], filled
            slot = plan_trial(tape.graph, plans, trial)
            for feature in range(len(learners.address)):
                set_parameters(learners, feature, script.points, row, np.int64(1))
                if script.forgets[row]:
                    forget(learners, feature, participant)
            move["trial"], move["came_from"], move["previous_cell"] = row, NONE, NONE
            room = visits[filled] = script.visits[script.first_visit[row]]
            filled += 1
            for step in range(script.most_moves[row]):
                move["room"], move["step"] = room, step
                enter_room(tape.graph, plans, slot, cells, trial, move, tape.options)
                arrived = trial["rewards"] and move["distance"] == 0
                if not script.follows[row] and (arrived or move["n_options"] == 0):
                    break
                if script.follows[row]:
                    room = script.visits[script.first_visit[row] + step + 1]
                    if take_door(trial, move, tape.options, room):
                        _run(learners, tape, participant, np.int64(CONTRAST))
                else:
                    _run(learners, tape, participant, np.int64(LOOK))
                    uniform = np.random.random()  # noqa: NPY002
                    choice = _draw(learners, script.weights[row], move["n_options"], odds, uniform)
                    room = tape.options[choice]["to"]
                    take_door(trial, move, tape.options, room)
                    _run(learners, tape, participant, np.int64(LEARN))
                move["came_from"], move["previous_cell"] = move["room"], move["cell"]
                visits[filled] = room
                filled += 1
            n_visits[row] = filled - start
        participant += 1
    return participant, filled
