"""From a user's declaration to a model that is safe to fit, or to the line that is wrong."""

import inspect
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from wayfit.fitting.selection import FIT_KEYS, FIT_STATISTICS, MADE_WITH
from wayfit.models.learner import compile_feature, parameters_of
from wayfit.models.model import UNBOUNDED, Bias, Feature, Model, Range, Sizes
from wayfit.models.own.guards import guarded
from wayfit.models.own.mistakes import Place
from wayfit.running.fingerprints import PACKAGE
from wayfit.tables.results import NAME_COLUMNS, SOURCE

MOST_FEATURES = 5  # solving for the weights costs 3^features
MOST_LEARNING_PARAMETERS = 6  # the search's grid has at least 5^parameters nodes
LONGEST_MEMORY = 10_000_000  # 64 bytes each
HOOKS = {"value": ("agent", "move", "option"), "learn": ("agent", "move"), "arrive": ("agent", "move")}


def checked(model: Any, place: Place) -> Model:
    """The model, compiled with guards. `place` is where it was declared."""
    _check_shape(model, place)
    for feature in model.features:
        _check_feature(feature, place)
    _check_parameters(model, place)
    return replace(
        model,
        values=tuple(_compiled(feature, place) for feature in model.values),
        biases={
            name: Bias(_compiled(bias.feature, place), bias.bounds) for name, bias in model.biases.items()
        },
    )


def _check_shape(model: Any, place: Place) -> None:
    if not isinstance(model, Model):
        raise place.mistake(
            f"`declare` should return a Model, not {_kind(model)}: `return paper.model(feature)`, or "
            '`return paper.hybrid.with_bias("weight", feature, (-5, 5))`.'
        )
    if not isinstance(model.values, tuple | list) or len(model.values) > 2:
        raise place.mistake(
            "A model's values are one feature, or two that ω mixes. Add others by `with_bias`."
        )
    if not isinstance(model.biases, Mapping) or not all(isinstance(b, Bias) for b in model.biases.values()):
        raise place.near("biases").mistake('Add each bias by `.with_bias("weight", feature, (-5, 5))`.')
    if not isinstance(model.nests, Mapping) or not all(isinstance(n, Mapping) for n in model.nests.values()):
        raise place.near("nests").mistake('`nests` should look like {"hybrid": {"gamma": 0.8}}.')
    for weight, feature in [(None, value) for value in model.values] + [
        (w, b.feature) for w, b in model.biases.items()
    ]:
        if not isinstance(feature, Feature):
            raise place.near(weight).mistake(
                f"A model is made of Features, but this has {_kind(feature)}. Write `Feature(function)` for a "
                "function of yours, and `paper.model_free` or `paper.model_based.values[0]` for the paper's values."
            )
    if len(model.features) > MOST_FEATURES and not model.is_penalised:
        raise place.mistake(
            f"The model has {len(model.features)} values and biases, and can have {MOST_FEATURES}: each one "
            "triples the time of a fit. A model that starts from `paper.strategies()` can have any number."
        )


def _check_feature(feature: Feature, place: Place) -> None:
    if not isinstance(feature.parameters, Mapping) or not isinstance(feature.nodes, Mapping):
        raise place.near("parameters", "nodes").mistake(
            'Give `parameters` and `nodes` by name, as in `parameters={"rate": (0, 1)}, nodes={"rate": 16}`.'
        )
    for name, declared in feature.parameters.items():
        if not (isinstance(name, str) and name.isidentifier()) or name.endswith("_"):
            raise place.near(name).mistake(
                f"{name!r} cannot name a parameter. Use letters, digits and _, with no _ at the end: only a "
                "function's argument takes one, as in `lambda_`."
            )
        if not _is_finite(declared):
            _check_bounds(name, declared, place)

    used = set()
    for role, leading in HOOKS.items():
        if (hook := _plain(getattr(feature, role))) is None and role != "value":
            continue
        usage = f"`def {role}({', '.join(leading)})`, with any parameters that it needs at the end"
        if not isinstance(hook, FunctionType):
            raise place.near(role).mistake(
                f"A Feature's `{role}` should be a function like {usage}, not {_kind(hook)}."
            )
        arguments = inspect.signature(hook).parameters.values()
        at = place if _is_ours(hook) else Place.of(hook)
        if len(arguments) < len(leading) or any(
            argument.kind > argument.POSITIONAL_OR_KEYWORD
            or (position < len(leading) and argument.name.rstrip("_") in feature.parameters)
            for position, argument in enumerate(arguments)
        ):
            raise at.mistake(f"This is the Feature's `{role}`, so it should look like {usage}.")
        for name in parameters_of(hook, len(leading)):
            if name not in feature.parameters:
                raise at.mistake(
                    f"`{name}` is not among this Feature's parameters ({', '.join(feature.parameters) or 'none'}). "
                    f'Declare it by `parameters={{"{name}": (0, 1)}}`. A Feature\'s `{role}` looks like {usage}.'
                )
            used.add(name)
    if unused := [name for name in feature.parameters if name not in used]:
        raise place.near(unused[0]).mistake(
            f"None of this Feature's functions takes `{unused[0]}`, so it would have no effect. They take: "
            f"{', '.join(sorted(used)) or 'no parameters'}. Add it to the arguments of one, or remove it."
        )
    for name, count in feature.nodes.items():
        if name not in feature.parameters or not isinstance(count, Integral) or int(count) < 2:
            raise place.near("nodes").mistake(
                f"`nodes` has {name!r}: {count!r}, but should give a whole number from 2 up for some of: "
                f"{', '.join(feature.parameters)}."
            )


def _check_parameters(model: Model, place: Place) -> None:
    for name, bounds in model.weight_bounds.items():
        if not model.is_penalised:
            _check_bounds(name, bounds, place)
        elif bounds != UNBOUNDED:
            raise place.near(name).mistake(f"A mix of strategies has no bounds. Leave out those of `{name}`.")
    if model.is_penalised and model.learning_bounds:
        name = next(iter(model.learning_bounds))
        raise place.near(name).mistake(
            f"A mix of strategies fits only weights. Give `{name}` a number in place of bounds."
        )
    if model.values and (model.theta[0] < 0 or model.theta[1] == 0):
        raise place.near("theta").mistake(
            "θ cannot be negative, or always 0. A bias's weight can be negative."
        )
    if model.mixes and not 0 <= model.omega[0] <= model.omega[1] <= 1:
        raise place.near("omega").mistake("The bounds of ω should be from 0 to 1.")
    for name in [*model.learning_bounds, *model.biases]:
        if not (isinstance(name, str) and name.isidentifier()):
            raise place.near(name).mistake(f"{name!r} cannot name a parameter. Use letters, digits and _.")
        if name in (*FIT_KEYS, *FIT_STATISTICS, *MADE_WITH, SOURCE, "trial") or NAME_COLUMNS.fullmatch(name):
            raise place.near(name).mistake(
                f"`{name}` is a column of the results. Give the parameter another name."
            )
        if name in ("theta", "omega") or (name in model.biases and name in model.learning_bounds):
            raise place.near(name).mistake(
                f"`{name}` would name two things: a weight and another parameter. Give yours another name."
            )
    for feature in model.features:
        for name, declared in feature.parameters.items():
            if isinstance(declared, tuple) and declared != model.learning_bounds[name]:
                raise place.near(name).mistake(
                    f"`{name}` has the bounds {declared} in one feature and {model.learning_bounds[name]} in "
                    "another. Features that use one name share the parameter: give the same bounds, or rename it."
                )
    if len(model.learning_bounds) > MOST_LEARNING_PARAMETERS:
        raise place.near("parameters").mistake(
            f"The features have {len(model.learning_bounds)} free parameters, and can have "
            f"{MOST_LEARNING_PARAMETERS}, as the search starts from a grid. Give some a number in place of bounds."
        )


def _check_bounds(name: str, bounds: Range | Any, place: Place) -> None:
    if not (isinstance(bounds, tuple) and len(bounds) == 2 and all(map(_is_finite, bounds))):
        raise place.near(name).mistake(
            f"`{name}` has {bounds!r}. Bounds are two finite numbers in round brackets, such as (0, 1)."
        )
    if bounds[0] > bounds[1]:
        raise place.near(name).mistake(f"`{name}` has the bounds {bounds}. Put the lowest first.")


def _compiled(feature: Feature, place: Place) -> Feature:
    hooks = {role: _plain(hook) for role in HOOKS if (hook := getattr(feature, role))}
    theirs = {role: hook for role, hook in hooks.items() if not _is_ours(hook)}
    if not theirs:
        return feature
    changes: dict[str, Any] = {
        role: hook if feature.in_lanes else guarded(hook, role) for role, hook in theirs.items()
    }
    changes |= {key: _measured(key, getattr(feature, key), place) for key in ("memory", "notes")}
    feature = replace(feature, **changes)
    try:
        compile_feature(feature)
    except (NumbaError, UnsupportedBytecodeError) as error:
        raise _not_compiled(error, [Place.of(hook) for hook in theirs.values()]) from None
    return feature


def _measured(key: str, length: Any, place: Place) -> Callable[[Sizes], np.ndarray]:
    """The user's function for a length, called with plain integers for one participant at a time."""
    usage = f"`{key}` should give a whole number from 0 to {LONGEST_MEMORY:,}, as `lambda sizes: sizes.rooms` does"
    if not isinstance(length, FunctionType):
        raise place.near(key).mistake(f"{usage}, but is {_kind(length)}.")

    def measure(sizes: Sizes) -> int:
        try:
            result = length(sizes)
        except Exception as error:
            raise Place.of(length).blame(error, f". `sizes` has: {', '.join(Sizes._fields)}.") from None
        if not isinstance(result, Integral) or not 0 <= int(result) <= LONGEST_MEMORY:
            raise Place.of(length).mistake(f"{usage}, but gave {result!r}.")
        return int(result)

    return lambda sizes: np.array(
        [measure(sizes._replace(cells=int(cells))) for cells in sizes.cells], np.int64
    )


def _not_compiled(error: Exception, hooks: list[Place]) -> Exception:
    """numba names the innermost place first, and gives its reason before that."""
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    files = {Path(hook.file).name: hook.file for hook in hooks}
    named = re.findall(r'File "(.+?)", line (\d+)| at (.+?) \((\d+)\)', text)
    places = [(Path(a or c).name, int(b or d)) for a, b, c, d in named]
    place = next((Place(files[name], line) for name, line in places if name in files), hooks[0])
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("Failed in")]
    reason = next((line.removeprefix(">>> ") for line in lines if line.startswith(">>> ")), None)
    return place.mistake(
        f"numba cannot compile this: {f'there is no {reason}' if reason else lines[0][:300]}\n"
        "A feature can use numbers, loops, `if`, `math`, most of NumPy, and the file's functions and arrays."
    )


def _plain(hook: Any) -> Any:
    """The function under a numba decorator."""
    return getattr(hook, "py_func", hook)


def _is_ours(hook: FunctionType) -> bool:
    return Path(inspect.getfile(hook)).is_relative_to(PACKAGE)


def _is_finite(number: Any) -> bool:
    return isinstance(number, Real) and math.isfinite(number)


def _kind(thing: Any) -> str:
    return "None" if thing is None else f"a {type(thing).__name__}"
