"""What people did, in measures that no model is fitted to, so that a model's own walks can be held against them."""

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.models.behaviour import trial_behaviour
from wayfit.models.moves import NONE, Walks, encode
from wayfit.study.lookup import trial_of_visit
from wayfit.study.study import Study

CURVE_POINTS = 12
_SAME_TASK = ["participant", "environment", "goal"]


def curve_widths(study: Study) -> dict[str, int]:
    """For each phase, how many trials make one point of its learning curve."""
    counts = study.trials.groupby(["phase", "participant"], observed=True).size()
    return {
        str(phase): -(-int(most) // CURVE_POINTS) for phase, most in counts.groupby("phase").max().items()
    }


def count_habits(study: Study, widths: dict[str, int]) -> pd.DataFrame:
    """participant, phase, measure, from_trial, total and count. A measure's value is total / count.

    `from_trial` is 0 for the whole phase, or else the first trial of a point on the learning curve.
    """
    walks = encode(study, Method())
    trials = trial_behaviour(study, walks)
    rows = trials.index.to_numpy()
    distance = pd.Series(_least_excess(study, walks)[rows])
    repeats = _repeated_routes(study)
    counted = {
        "excessive_distance": (distance.fillna(0).to_numpy(), distance.notna().to_numpy()),
        "finished": (trials["finished"].to_numpy(), np.ones(len(rows))),
        **{name: (total[rows], count[rows]) for name, (total, count) in _move_counts(study, walks).items()},
        "repeated_route": (repeats[0][rows], repeats[1][rows]),
    }
    who = trials[["participant", "phase"]]
    place = study.trials.groupby(["participant", "phase"], observed=True).cumcount().to_numpy()[rows]
    width = np.array([widths.get(phase, 1) for phase in study.phases])[who["phase"].cat.codes]
    parts = [(name, 0, *sums) for name, sums in counted.items()]
    parts.append(("excessive_distance", place // width * width + 1, *counted["excessive_distance"]))
    tables = [
        who.assign(from_trial=point, total=total.astype(float), count=count.astype(float))
        .groupby(["participant", "phase", "from_trial"], observed=True, sort=False, as_index=False)
        .sum()
        .assign(measure=name)
        for name, point, total, count in parts
    ]
    return pd.concat(tables, ignore_index=True).astype({"participant": str, "phase": str})


def _least_excess(study: Study, walks: Walks) -> np.ndarray:
    """By trial: the excessive distance, had an unfinished walk gone on by the shortest path.

    Leaving those out would judge a walker who is mostly lost by the few trials that happened to be short.
    """
    n_moves, excess = np.diff(walks.first_move), np.full(len(study.trials), np.nan)
    whole = (n_moves > 0) & (n_moves == np.diff(study.first_visit) - 1) & ~study.trials_with_guesses
    shortest, last = (
        walks.moves["distance"][walks.first_move[:-1][whole]],
        walks.moves[walks.first_move[1:][whole] - 1],
    )
    left = walks.options["distance"][last["first_option"] + last["choice"]]
    excess[whole] = (n_moves[whole] + left - shortest) / np.where(
        (shortest > 0) & (left >= 0), shortest, np.nan
    )
    return excess


def _move_counts(study: Study, walks: Walks) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """By trial: the choices that show each habit, and those that could have."""
    moves = walks.moves
    trial, door, distance = moves["trial"].copy(), moves["door"].copy(), moves["distance"].copy()
    is_choice = moves["n_options"] > 1
    left = walks.options["distance"][moves["first_option"] + moves["choice"]]
    earlier = _door_last_taken(study, trial, moves["room"], door)
    habits = {
        "shortest_path": (left == distance - 1, distance > 0),
        "turning_back": (moves["to"] == moves["came_from"], moves["came_from"] != NONE),
        "repeated_door": (door == earlier, earlier != NONE),
    }
    size = len(study.trials)
    return {
        name: (
            np.bincount(trial, shown & possible & is_choice, size),
            np.bincount(trial, possible & is_choice, size),
        )
        for name, (shown, possible) in habits.items()
    }


def _door_last_taken(study: Study, trial: np.ndarray, room: np.ndarray, door: np.ndarray) -> np.ndarray:
    """For each move, the door by which an earlier trial with this goal last left the room, if one did."""
    task = study.trials.groupby(_SAME_TASK, observed=True, sort=False).ngroup().to_numpy()
    place = task[trial] * len(study.maze.rooms) + room
    order = np.argsort(place, kind="stable")
    new_place = np.diff(place[order], prepend=-1) != 0
    new_trial = new_place | (np.diff(trial[order], prepend=-1) != 0)
    first = np.maximum.accumulate(np.where(new_trial, np.arange(len(order)), 0))
    earlier = np.empty_like(door)
    earlier[order] = np.where(new_place[first], NONE, door[order][first - 1])
    return earlier


def _repeated_routes(study: Study) -> tuple[np.ndarray, np.ndarray]:
    """By trial: whether it retraces a whole earlier trial with this goal, and whether one had the same start."""
    step = np.arange(len(study.visits)) - study.first_visit[trial_of_visit(study)]
    route = np.add.reduceat(
        pd.util.hash_array(step * len(study.maze.rooms) + study.visits), study.first_visit[:-1]
    )
    return study.trials[_SAME_TASK].assign(route=route).duplicated().to_numpy(), repeated_starts(study)


def repeated_starts(study: Study) -> np.ndarray:
    """By trial: whether the participant has set out from this room for this goal before."""
    return study.trials[_SAME_TASK].assign(start=study.visits[study.first_visit[:-1]]).duplicated().to_numpy()
