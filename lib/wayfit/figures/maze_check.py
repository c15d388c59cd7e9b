"""A few walks on the maze, to show at a glance whether the data was read as meant."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wayfit.figures.colours import PALETTE
from wayfit.figures.maze import MOST_ROOMS_NAMED, door_length, draw_maze, room_positions
from wayfit.figures.style import new_figure
from wayfit.figures.track_check import draw_tracks, trial_title
from wayfit.study.lookup import in_goal
from wayfit.study.maze import Maze
from wayfit.study.study import Study
lazy from wayfit.figures.graph_layout import separate_parts  # needs scipy, which small mazes do without

ROWS, COLUMNS = 2, 3
MOST_MOVES_DRAWN = 2000
MARKS: dict[str, dict] = {
    "start": {"marker": "o", "markersize": 6, "color": PALETTE[2], "linestyle": ""},
    "walk": {"color": PALETTE[0], "linewidth": 1.2},
    "goal": {"marker": "*", "markersize": 10, "color": PALETTE[1], "linestyle": ""},
}


def draw_check(study: Study) -> Figure:
    """Trials spread evenly through the study, among those with a move."""
    if len(study.track_sample):
        return draw_tracks(study)
    lengths = study.trials["n_visits"].to_numpy()
    candidates = np.flatnonzero(lengths >= min(lengths.max(), 2))
    chosen = np.unique(candidates[np.linspace(0, len(candidates) - 1, ROWS * COLUMNS).astype(int)])
    rows = -(-len(chosen) // COLUMNS)
    figure = new_figure(2.6 * rows + 0.4)
    for panel, trial in enumerate(chosen, 1):
        _draw_trial(figure.add_subplot(rows, min(COLUMNS, len(chosen)), panel), study, trial)
    handles = [Line2D([], [], label=label, **look) for label, look in MARKS.items()]
    source = "given positions" if study.maze.positions is not None else "a map laid out from the doors"
    figure.legend(
        handles=handles, loc="outside lower center", ncols=3, title=f"Walks as analysed, on {source}"
    )
    return figure


def _draw_trial(axes: Axes, study: Study, trial: int) -> None:
    maze, about = study.maze, study.trials.iloc[trial]
    walk = study.visits[study.first_visit[trial] : study.first_visit[trial + 1]][: MOST_MOVES_DRAWN + 1]
    goal = np.flatnonzero(in_goal(study, np.full(len(maze.rooms), trial), np.arange(len(maze.rooms))))
    layout = maze.layouts.get_loc(about["layout"])
    positions = draw_maze(axes, maze, layout, names=True, rooms=_rooms_around(maze, np.r_[walk, goal]))
    # The line drifts a little as it goes, so that a door used twice shows twice.
    drift = np.linspace(-0.1, 0.1, len(walk))[:, None] * door_length(maze) * np.array([1, -1])
    points = positions[walk] + drift
    axes.plot(*positions[goal].T, **MARKS["goal"])
    axes.plot(*points.T, **MARKS["walk"])
    axes.plot(*points[0], **MARKS["start"])
    axes.set_title(trial_title(study, trial), fontsize=7)


def _rooms_around(maze: Maze, visited: np.ndarray) -> np.ndarray | None:
    """In a large maze, the part that is joined to these rooms and near them."""
    if len(maze.rooms) <= MOST_ROOMS_NAMED:
        return None
    part = separate_parts(maze)
    positions = room_positions(maze)
    low, high = positions[visited].min(axis=0), positions[visited].max(axis=0)
    near = (np.abs(positions - (low + high) / 2) <= (high - low).max() / 2 + 7 * door_length(maze)).all(
        axis=1
    )
    return np.flatnonzero(near & np.isin(part, part[visited]))
