"""Runs a model's features along moves. The likelihood, the simulator and the regressors all go through here."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from numba import types

from wayfit.compiled.cache import inline, kernel, lean_kernel, specialise
from wayfit.compiled.calls import address_of, caller, picker
from wayfit.compiled.lanes import LANES, aligned_rows, as_rows
from wayfit.models.graph import Graph
from wayfit.models.model import Feature, Model, Sizes
from wayfit.models.moves import MOVE, OPTION
from wayfit.running.fingerprints import PACKAGE, code_hash

# What a pass over the moves does.
CONTRAST = 0  # for each scored choice, write each rejected door's value minus the chosen one's; learn
RECORD = 1  # write every door's value, and the prediction errors; learn
LOOK = 2  # write every door's value, before a choice is made
LEARN = 3  # only learn


class Agent(NamedTuple):
    """What a feature's functions can reach."""

    memory: Any
    notes: Any
    options: Any
    graph: Graph
    sizes: Sizes
    recording: bool
    errors: Any
    """While recording, a learner may write each move's prediction error at `move.number`."""


class Tape(NamedTuple):
    """The moves to pass over. In a CONTRAST pass, the choices that `problem` owns are written at their `row`."""

    graph: Graph
    moves: np.ndarray
    options: np.ndarray
    owner: np.ndarray
    row: np.ndarray
    errors: np.ndarray


class Learners(NamedTuple):
    """A model's compiled features with their working memory. The first axis of each array is the feature."""

    address: np.ndarray
    source: np.ndarray
    """By feature and parameter: its position among the model's learning parameters, or -1 for a constant."""
    parameters: np.ndarray
    memory: np.ndarray
    notes: np.ndarray
    out: np.ndarray
    extent: np.ndarray
    """By participant: the cells, then each feature's lengths of memory and notes."""
    sizes: Sizes


def prepare(model: Model, graph: Graph, n_cells: np.ndarray, n_environments: int, n_rows: int) -> Learners:
    """Compile the features, or load them, and make room for participants with these numbers of cells."""
    features, names = model.features, list(model.learning_bounds)
    sizes = Sizes(
        n_cells,
        len(graph.first_door) - 1,
        len(graph.door_to),
        len(graph.first_target_room) - 1,
        n_environments,
        graph.n_goals,
    )
    lengths = [length(sizes) for feature in features for length in (feature.memory, feature.notes)]
    extent = np.stack(np.broadcast_arrays(n_cells, *lengths), axis=1).astype(np.int64)
    most_parameters = max((len(feature.parameters) for feature in features), default=0)
    source = np.full((len(features), most_parameters), -1)
    parameters = np.zeros((len(features), most_parameters, LANES))
    for index, feature in enumerate(features):
        for position, (name, declared) in enumerate(feature.parameters.items()):
            if isinstance(declared, tuple):
                source[index, position] = names.index(name)
            else:
                parameters[index, position] = declared

    def block(length: int) -> np.ndarray:
        return aligned_rows(len(features) * length).reshape(len(features), length, LANES)

    return Learners(
        address=np.array([compile_feature(feature) for feature in features], np.int64),
        source=source,
        parameters=parameters,
        memory=block(int(extent[:, 1::2].max(initial=0))),
        notes=np.zeros((len(features), LANES, extent[:, 2::2].max(initial=0)), np.int64),
        out=block(n_rows),
        extent=extent,
        sizes=sizes._replace(cells=0),
    )


def learning_points(model: Model, parameters: Mapping[str, Any], shape: tuple[int, ...]) -> np.ndarray:
    """The model's learning parameters, in its order along a new last axis."""
    points = np.empty((*shape, len(model.learning_bounds)))
    for position, name in enumerate(model.learning_bounds):
        points[..., position] = parameters[name]
    return points


@inline
def set_parameters(learners: Learners, feature: int, points: np.ndarray, first: int, n_lanes: int) -> None:
    """One of `points` in each lane. Spare lanes repeat the last."""
    for position in range(learners.source.shape[1]):
        source = learners.source[feature, position]
        if source >= 0:
            for lane in range(LANES):
                learners.parameters[feature, position, lane] = points[first + min(lane, n_lanes - 1), source]


@inline
def forget(learners: Learners, feature: int, participant: int) -> None:
    memory = as_rows(learners.memory[feature])
    for row in range(learners.extent[participant, 1 + 2 * feature]):
        memory[row] = 0.0
    for lane in range(LANES):
        for note in range(learners.extent[participant, 2 + 2 * feature]):
            learners.notes[feature, lane, note] = 0


INDICES = types.int64[::1]
_GRAPH = types.NamedTuple(
    [
        *[INDICES] * 3,
        types.boolean[:, ::1],
        *[INDICES] * 4,
        *[types.float64[::1]] * 2,
        types.int64,
        types.boolean,
    ],
    Graph,
)
TAPE = types.NamedTuple(
    [
        _GRAPH,
        numba.from_dtype(MOVE)[::1],
        numba.from_dtype(OPTION)[::1],
        INDICES,
        INDICES,
        types.float64[:, ::1],
    ],
    Tape,
)
_BLOCK = types.float64[:, :, ::1]
LEARNERS = types.NamedTuple(
    [
        *(INDICES, types.int64[:, ::1], _BLOCK, _BLOCK, types.int64[:, :, ::1], _BLOCK, types.int64[:, ::1]),
        types.NamedUniTuple(types.int64, len(Sizes._fields), Sizes),
    ],
    Learners,
)
_PASS = (LEARNERS, TAPE, *[types.int64] * 7)
# run_pass(address, (the arguments of `_pass`))
run_pass = caller(_PASS)

# `compile_feature` fills these in for each feature.
IN_LANES = False
_view = _value = _learn = _arrive = _for_value = _for_learn = _for_arrive = cast(Any, None)


def _pass(
    learners: Learners,
    tape: Tape,
    feature: int,
    participant: int,
    problem: int,
    first: int,
    last: int,
    n_lanes: int,
    mode: int,
) -> None:
    extent, known = learners.extent[participant], learners.sizes
    sizes = Sizes(extent[0], known.rooms, known.doors, known.targets, known.environments, known.goals)
    for lane in range(1 if IN_LANES else n_lanes):
        memory = _view(learners.memory[feature, : extent[1 + 2 * feature]], lane)
        notes = learners.notes[feature, lane, : extent[2 + 2 * feature]]
        agent = Agent(
            memory, notes, tape.options, tape.graph, sizes, mode == RECORD, _view(tape.errors, lane)
        )
        out, parameters = _view(learners.out[feature], lane), _view(learners.parameters[feature], lane)
        for_value, for_learn, for_arrive = (
            _for_value(parameters),
            _for_learn(parameters),
            _for_arrive(parameters),
        )
        # Unsigned positions spare each look-up its test for counting from the end.
        for number in range(np.uintp(first), np.uintp(last)):
            move = tape.moves[number]
            start, stop = np.uint32(move["first_option"]), np.uint32(move["first_option"] + move["n_options"])
            if mode != LEARN:
                _arrive(agent, move, *for_arrive)
            if mode == CONTRAST:
                if tape.owner[number] == problem:
                    taken, row = start + np.uint32(move["choice"]), tape.row[number]
                    chosen = _value(agent, move, tape.options[taken], *for_value)
                    for rival in range(start, stop - np.uintp(1)):
                        other = tape.options[rival + np.uintp(rival >= taken)]
                        out[row] = _value(agent, move, other, *for_value) - chosen
                        row += 1
            elif mode != LEARN:
                for option in range(start, stop):
                    out[option] = _value(agent, move, tape.options[option], *for_value)
            if mode != LOOK:
                _learn(agent, move, *for_learn)
    if not IN_LANES:  # spare lanes must not keep another participant's values
        for row in range(learners.out.shape[1] if n_lanes < LANES and mode == CONTRAST else 0):
            for lane in range(n_lanes, LANES):
                learners.out[feature, row, lane] = learners.out[feature, row, n_lanes - 1]


@inline
def _all_lanes(block: np.ndarray, lane: int) -> Any:
    return as_rows(block)


@numba.njit  # not `inline`: returning a slice needs reference counts
def _one_lane(block: np.ndarray, lane: int) -> np.ndarray:
    return block[:, lane]


def _idle(agent: Agent, move: np.void) -> None:
    pass


def compile_feature(feature: Feature) -> int:
    """The address of the feature's compiled pass."""
    hooks = (feature.value, feature.learn or _idle, feature.arrive or _idle)
    return _compile(*hooks, tuple(feature.parameters), feature.in_lanes)[1]


def parameters_of(function: Callable[..., Any], after: int) -> list[str]:
    return [name.rstrip("_") for name in list(inspect.signature(function).parameters)[after:]]


@cache
def _compile(value: Any, learn: Any, arrive: Any, names: tuple[str, ...], in_lanes: bool) -> tuple[Any, int]:
    files = {Path(inspect.getfile(function)) for function in (value, learn, arrive)}
    built_in = all(file.is_relative_to(PACKAGE) for file in files)
    # A user's functions get bounds checks, and no cache: we cannot see all that they import.
    part = inline if in_lanes else numba.njit(boundscheck=True, error_model="numpy")
    function = specialise(
        _pass,
        IN_LANES=in_lanes,
        _view=_all_lanes if in_lanes else _one_lane,
        **{
            name: item
            for role, hook, fixed in (("value", value, 3), ("learn", learn, 2), ("arrive", arrive, 2))
            for name, item in (
                (f"_{role}", part(hook)),
                (f"_for_{role}", picker([names.index(name) for name in parameters_of(hook, fixed)])),
            )
        },
    )
    if built_in:
        hooks = [f"{hook.__module__}.{hook.__name__}" for hook in (value, learn, arrive)]
        variant = f"{code_hash(*files)} {hooks} {names} {in_lanes}"
        compiled = (lean_kernel if in_lanes else kernel)(function, variant)
    else:
        compiled = kernel(function, cache=False)
    return compiled, address_of(compiled, _PASS)
