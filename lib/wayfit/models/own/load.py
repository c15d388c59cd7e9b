"""Loading the user's own model."""

import linecache
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import FunctionType, ModuleType

from wayfit.models.model import Model
from wayfit.models.own.checks import checked
from wayfit.models.own.mistakes import Place
from wayfit.models.paper import Paper


def load_model(name: str, file: Path, paper: Paper) -> Model:
    try:
        source = file.read_bytes()
    except OSError as error:
        raise Place(str(file), 0).mistake(f"It cannot be read: {error.strerror}.") from None
    return _load(name, str(file), source, paper)


def declared_by(name: str, declare: Callable[[Paper], Model], paper: Paper) -> Model:
    place = Place.of(declare)
    if declare.__code__.co_argcount - len(declare.__defaults__ or ()) > 1 or not declare.__code__.co_argcount:
        raise place.mistake(f"This should take one argument: `def {declare.__name__}(paper)`.")
    try:
        model = declare(paper)
    except (Exception, SystemExit) as error:
        raise place.blame(error) from None
    return replace(checked(model, place), name=name)


@lru_cache(maxsize=32)
def _load(name: str, file: str, source: bytes, paper: Paper) -> Model:
    """Kept by the file's content, so that a process compiles a model once and still sees each edit."""
    linecache.cache.pop(file, None)
    # Dataclasses look their module up by name.
    module = sys.modules[f"wayfit_model_{name}"] = ModuleType(f"wayfit_model_{name}")
    module.__file__, place = file, Place(file, 0)
    try:
        code = compile(source, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        line, reason = getattr(error, "lineno", None) or 0, getattr(error, "msg", error)
        raise Place(file, line).mistake(f"{type(error).__name__}: {reason}") from None
    try:
        exec(code, vars(module))
    except (Exception, SystemExit) as error:
        raise place.blame(error) from None
    if not isinstance(declare := getattr(module, "declare", None), FunctionType):
        raise place.mistake(
            "It has no function `declare`. End it with `def declare(paper):` and, under that, "
            "`return paper.model(feature)`."
        )
    return declared_by(name, declare, paper)
