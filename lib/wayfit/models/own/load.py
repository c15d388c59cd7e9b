"""Loading the user's own model."""

import importlib
import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import lru_cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import FunctionType, ModuleType

from wayfit.models.model import Model
from wayfit.models.own.beside import files_of
from wayfit.models.own.checks import checked
from wayfit.models.own.guards import USERS_MODULE
from wayfit.models.own.mistakes import Place
from wayfit.models.paper import Paper


def load_model(name: str, file: Path, paper: Paper) -> Model:
    try:
        sources = tuple((path, path.read_bytes()) for path in files_of(file))
    except OSError as error:
        raise Place(str(file), 0).mistake(f"It cannot be read: {error.strerror}.") from None
    return _load(name, str(file), sources, paper)


def declared_by(
    name: str,
    declare: Callable[[Paper], Model],
    paper: Paper,
    within: AbstractContextManager[None] | None = None,
) -> Model:
    place = Place.of(declare)
    if declare.__code__.co_argcount - len(declare.__defaults__ or ()) > 1 or not declare.__code__.co_argcount:
        raise place.mistake(f"This should take one argument: `def {declare.__name__}(paper)`.")
    try:
        with within or nullcontext():
            model = declare(paper)
    except (Exception, SystemExit) as error:
        raise place.blame(error) from None
    return replace(checked(model, place), name=name)


@lru_cache(maxsize=32)
def _load(name: str, file: str, sources: tuple[tuple[Path, bytes], ...], paper: Paper) -> Model:
    """Kept by the files' contents, so that a process compiles a model once and still sees each edit."""
    files = [path for path, _ in sources]
    linecache.checkcache()
    linecache.cache.pop(file, None)
    # Dataclasses look their module up by name.
    spec = ModuleSpec(f"wayfit_model_{name}", SourceFileLoader(f"wayfit_model_{name}", file))
    module = sys.modules[spec.name] = module_from_spec(spec)
    module.__file__, place = file, Place(file, 0)
    try:
        code = compile(sources[0][1], file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        line, reason = getattr(error, "lineno", None) or 0, getattr(error, "msg", error)
        raise Place(file, line).mistake(f"{type(error).__name__}: {reason}") from None
    try:
        with _importing_beside(files):
            exec(code, vars(module))
    except (Exception, SystemExit) as error:
        raise place.blame(error) from None
    if not isinstance(declare := getattr(module, "declare", None), FunctionType):
        raise place.mistake(
            "It has no function `declare`. End it with `def declare(paper):` and, under that, "
            "`return paper.model(feature)`."
        )
    return declared_by(name, declare, paper, _importing_beside(files))


@contextmanager
def _importing_beside(files: list[Path]) -> Iterator[None]:
    """The modules beside a model import as they would for a script, and afresh, as another's may share a name."""
    search_path, writes_no_bytecode = sys.path.copy(), sys.dont_write_bytecode
    sys.path.insert(0, str(files[0].parent.resolve()))
    # Bytecode is checked by size and whole seconds, so it can miss an edit.
    sys.dont_write_bytecode = True
    # A lazy import would come when the folder is no longer searched, and numba could not see through it.
    laziness = sys.get_lazy_imports_filter()
    sys.set_lazy_imports_filter(lambda *_: False)
    importlib.invalidate_caches()
    loaded_before = _take_modules(files[1:])
    try:
        yield
    finally:
        for module in _take_modules(files[1:]).values():
            setattr(module, USERS_MODULE, True)
        sys.modules.update(loaded_before)
        sys.set_lazy_imports_filter(laziness)
        sys.path[:], sys.dont_write_bytecode = search_path, writes_no_bytecode


def _take_modules(files: list[Path]) -> dict[str, ModuleType]:
    """Removes those that were loaded from these files, and the packages that hold them."""
    stems, paths = (
        {part for file in files for part in (file.stem, file.parent.name)},
        set(map(Path.resolve, files)),
    )
    names = [
        name
        for name, module in list(sys.modules.items())
        if name.rpartition(".")[2] in stems
        and Path(getattr(module, "__file__", None) or "").resolve() in paths
    ]
    packages = {name.partition(".")[0] for name in names}
    return {name: sys.modules.pop(name) for name in dict.fromkeys([*names, *packages]) if name in sys.modules}
