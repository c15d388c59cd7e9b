"""A model from its name, or from the path of the user's file."""

import importlib
from dataclasses import replace

from wayfit.config.method import Method
from wayfit.models.model import Model
from wayfit.models.names import PAPER_MODELS, RIVALS, rival_files, strategies_in
from wayfit.models.paper import Paper
from wayfit.study.maze import Maze
lazy from wayfit.models.own.load import load_model  # its guards join numba's compiler


def find_model(entry: str, method: Method, selected: str = "td_lambda", maze: Maze | None = None) -> Model:
    """`selected` is the TD model that hybrids are built on. With `maze`, what cannot apply there is left out."""
    model = _declared(entry, Paper(method, selected))
    return model if maze is None else model.for_maze(maze)


def left_out_notice(entry: str, maze: Maze) -> str:
    """What a built-in model, or a mix, goes without in this maze and why. It is empty if that is nothing."""
    if maze.positions is not None or not (entry in RIVALS or strategies_in(entry)):
        return ""
    biases = find_model(entry, Method()).biases
    left_out = ", ".join(weight for weight, bias in biases.items() if bias.feature.needs_positions)
    return (
        left_out
        and f"{entry} leaves out {left_out}, as the rooms have no positions. `data.rooms` gives them."
    )


def _declared(entry: str, paper: Paper) -> Model:
    """A rival is a module with `declare(paper) -> Model`."""
    if entry in PAPER_MODELS:
        return getattr(paper, entry)
    [(name, file)] = rival_files([entry]).items()
    if entry in RIVALS:
        return replace(importlib.import_module(f"wayfit.models.rivals.{name}").declare(paper), name=name)
    if strategies := strategies_in(entry):
        return replace(paper.strategies(*strategies), name=name)
    return load_model(name, file, paper)
