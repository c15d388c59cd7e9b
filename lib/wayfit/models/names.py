"""Which models there are and where each is declared. The workflow reads this without loading numba."""

import re
from collections.abc import Sequence
from pathlib import Path

from wayfit.errors import InputError
from wayfit.running.files import find_files

TD_MODELS = ("td0", "td1", "td_lambda")
PAPER_MODELS = (*TD_MODELS, "model_based", "hybrid")
RIVALS_FOLDER = Path(__file__).parent / "rivals"
RIVALS = tuple(sorted(file.stem for file in RIVALS_FOLDER.glob("[a-z]*.py")))
MIX_FILE = Path(__file__).parent / "strategies" / "mix.py"
STRATEGIES = (
    *("map", "map_near", "map_on_course", "beeline", "model_free", "habit"),
    *("turn_back", "heading", "novelty", "recency", "edge", "openness"),
)
# A user's file may share the name of any other built-in model that the config does not list.
RESERVED = (
    *PAPER_MODELS,
    *("hybrid_forward", "hybrid_discount", "learned_map", "successor", "q_learning", "td_switched", "random"),
)


def model_name(entry: str) -> str:
    """The name in the results of a built-in model, or of the user's file."""
    return Path(entry).stem if entry.endswith(".py") else "+".join(strategies_in(entry)) or entry


def strategies_in(entry: str) -> list[str]:
    """Those that an entry such as "map + habit" mixes. Any other kind of entry has none."""
    names = [name.strip() for name in entry.split("+")]
    return list(dict.fromkeys(names)) if set(names) <= set(STRATEGIES) else []


def rival_files(extra_models: Sequence[str]) -> dict[str, Path]:
    """Each rival's name, and the file that declares it."""
    files: dict[str, Path] = {}
    for entry in extra_models:
        name = model_name(entry)
        if name in files:
            raise InputError(
                f"`extra_models` has two models called {name}. List each once, under its own name."
            )
        if entry in RIVALS:
            files[name] = RIVALS_FOLDER / f"{name}.py"
        elif strategies_in(entry):
            files[name] = MIX_FILE
        elif not entry.endswith(".py"):
            raise InputError(
                f"`extra_models` has {entry!r}. Valid entries: {', '.join(RIVALS)}; a strategy, or several joined "
                f"as in map+habit, from {', '.join(STRATEGIES)}; or the path of your own .py "
                "file. The paper's five models are always fitted."
            )
        elif name.lower() in RESERVED or not re.fullmatch(r"[^\W\d][\w-]*", name):
            raise InputError(
                f"Rename {entry}: a model takes its file's name, which should start with a letter, have only "
                "letters, digits, _ and -, and differ from those of the built-in models."
            )
        else:
            files[name] = find_files(entry)[0]
    return files
