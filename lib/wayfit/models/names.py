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


def model_name(entry: str) -> str:
    """The name in the results of a built-in model, or of the user's file."""
    return Path(entry).stem if entry.endswith(".py") else entry


def rival_files(extra_models: Sequence[str]) -> dict[str, Path]:
    """Each rival's name, and the file whose `declare` function defines it."""
    files: dict[str, Path] = {}
    for entry in extra_models:
        name = model_name(entry)
        if name in files:
            raise InputError(
                f"`extra_models` has two models called {name}. List each once, under its own name."
            )
        if entry in RIVALS:
            files[name] = RIVALS_FOLDER / f"{name}.py"
        elif not entry.endswith(".py"):
            raise InputError(
                f"`extra_models` has {entry!r}. Valid entries: {', '.join(RIVALS)}, or the path of your own .py "
                "file. The paper's five models are always fitted."
            )
        elif name.lower() in (*PAPER_MODELS, *RIVALS) or not re.fullmatch(r"[^\W\d][\w-]*", name):
            raise InputError(
                f"Rename {entry}: a model takes its file's name, which should start with a letter, have only "
                "letters, digits, _ and -, and differ from those of the built-in models."
            )
        else:
            files[name] = find_files(entry)[0]
    return files
