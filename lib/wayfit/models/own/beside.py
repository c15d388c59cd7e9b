"""The user's other files that a model leans on. The workflow reads this without loading numba."""

import ast
import os
from collections.abc import Iterator
from pathlib import Path


def files_of(model: Path) -> list[Path]:
    """The model's file, the user's modules that it imports, directly or not, and the files that they name."""
    found, folders = [model], [model.parent]
    for file in found:
        nodes = _parse(file)
        texts = [
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        ]
        # A folder that is named may have been put on sys.path. os.path answers False for text that is no path.
        named = [base / text for text in texts if text for base in (Path(), file.parent)]
        folders += [path for path in named if os.path.isdir(path) and path not in folders]  # noqa: PTH112
        for path in [*_imported(nodes, file, folders), *named]:
            if os.path.isfile(path) and not any(path.samefile(known) for known in found):  # noqa: PTH113
                found.append(path)
    return found


def _parse(file: Path) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(file.read_bytes()))) if file.suffix == ".py" else []
    except OSError, SyntaxError, ValueError:
        return []  # loading the model says what is wrong, and where


def _imported(nodes: list[ast.AST], file: Path, folders: list[Path]) -> Iterator[Path]:
    """Every file that these imports could mean."""
    for node in nodes:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        level, parent = getattr(node, "level", 0), getattr(node, "module", None) or ""
        for folder in [file.parent.joinpath(*[".."] * (level - 1))] if level else folders:
            for alias in node.names:
                path = folder
                for part in filter(None, f"{parent}.{alias.name}".split(".")):
                    path /= part
                    yield from (path.with_suffix(".py"), path / "__init__.py")
