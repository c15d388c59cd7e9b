"""Figure 2: what each door is worth to the model-free learner, and on the map."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure

from wayfit.figures.design import draw_goals, goal_rooms
from wayfit.figures.graph_layout import separate_parts
from wayfit.figures.maze import as_points, door_length, draw_maze, loops, room_positions
from wayfit.figures.panels import MOST_VECTOR_POINTS, draw_note, wrapped
from wayfit.figures.style import new_figure
from wayfit.study.maze import Maze
from wayfit.study.study import Study
from wayfit.words.labels import model_label

_KINDS = ("model_free", "model_based")
NARROWEST_WEDGE = np.radians(40)  # where doors are closer together than this, they are drawn as arrows
MOST_ROOMS_NAMED = 40
_ROOM = 0.11  # the radius of a room among arrows, in door lengths


def value_maps_figure(values: pd.DataFrame, study: Study) -> Figure:
    """A pair of maps for each phase, goal and layout in one participant's `values`."""
    maze, maps = (
        study.maze,
        list(values.groupby(["phase", "goal", "layout"], sort=False, observed=True)),
    )
    angle = _narrowest_angle(maze)
    pairs_in_row = 1 if len(maps) <= 3 else 2
    rows, side = max(-(-len(maps) // pairs_in_row), 1), 3.1 if pairs_in_row == 1 else 1.9
    figure = new_figure(rows * side + 0.3)
    if not maps:
        draw_note(figure.subplots(), "No participant has a trial with a goal to draw values for.")
        return figure
    panels = figure.subplots(rows, 2 * pairs_in_row).reshape(-1, 2)
    # Values beyond 0 to 1 come from traces that overshoot, and would wash out the rest.
    scale = ScalarMappable(Normalize(0, 1), ListedColormap(colormaps["YlGnBu"](np.linspace(0.15, 1, 256))))
    parts = separate_parts(maze)
    for pair, ((phase, goal, layout), doors) in zip(panels, maps, strict=False):
        goals = goal_rooms(study, layout, [goal])
        # A goal that is in no room, as in a probe, leaves the whole maze to draw.
        rooms = np.flatnonzero(np.isin(parts, parts[goals["position"]]) | goals.empty)
        in_use = doors["from"].isin(maze.rooms[rooms].difference(goals["room"]))
        about = [f"goal {goal}", *[f"layout {layout}"] * bool(layout)]
        about = [f"end of {phase}"] * (len(study.phases) > 1) + [", ".join(about)]
        details = "\n".join(wrapped(text, 44 if pairs_in_row == 1 else 26, lines=1) for text in about)
        for axes, kind in zip(pair, _KINDS, strict=True):
            own = doors[in_use & (doors["values"] == kind)].sort_values("value", kind="stable")
            is_lattice = angle >= NARROWEST_WEDGE
            positions = draw_maze(
                axes, maze, maze.layouts.get_loc(layout), rooms=rooms, with_doors=is_lattice
            )
            if is_lattice:
                _draw_wedges(axes, maze, own, scale, angle)
            else:
                _draw_arrows(axes, maze, own, scale)
            draw_goals(axes, positions[goals["position"]])
            axes.set_title(f"{model_label(kind)}\n{details}", fontsize=8 if pairs_in_row == 1 else 6.5)
    for axes in panels[len(maps) :].flat:
        axes.set_axis_off()
    beyond = ["neither", "min", "max", "both"][(values["value"].min() < 0) + 2 * (values["value"].max() > 1)]
    label = f"Value of the door, Q\nfor participant {wrapped(values['participant'].iloc[0], lines=1)}"
    figure.colorbar(scale, ax=panels, label=label, shrink=0.8 / rows, aspect=22, extend=beyond)
    return figure


def _narrowest_angle(maze: Maze) -> float:
    """Between two doors of one room, but for the odd room, such as a pool's platform."""
    places = room_positions(maze) @ [1, 1j]
    doors = pd.DataFrame(
        {"room": maze.door_from, "angle": np.angle(places[maze.door_to] - places[maze.door_from])}
    )
    doors = doors[maze.door_from != maze.door_to]
    twice_round = pd.concat([doors, doors.assign(angle=doors["angle"] + 2 * np.pi)]).sort_values("angle")
    return float(np.nanmin([np.pi / 2, twice_round.groupby("room")["angle"].diff().quantile(0.05)]))


def _ends(maze: Maze, doors: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """As complex numbers."""
    places = room_positions(maze) @ [1, 1j]
    return places[maze.rooms.get_indexer(doors["from"])], places[maze.rooms.get_indexer(doors["to"])]


def _draw_wedges(axes: Axes, maze: Maze, doors: pd.DataFrame, scale: ScalarMappable, angle: float) -> None:
    """A wedge from beside each room towards the next, and a disc for a door that leads back into its room."""
    (origin, destination), spacing = _ends(maze, doors), door_length(maze)
    length = np.abs(destination - origin)
    along = (destination - origin) / np.maximum(length / spacing, 1)
    base = 0.145 / np.sin(angle) ** 2
    across = 1j * base * np.tan(angle / 2)
    wedges = origin[:, None] + along[:, None] * np.array([base + across, base - across, 0.47])
    discs = origin[:, None] + 0.12 * spacing * np.exp(1j * np.linspace(0, 2 * np.pi, 17))
    shapes = [
        as_points(wedge if is_wedge else disc)
        for wedge, disc, is_wedge in zip(wedges, discs, length > 0, strict=True)
    ]
    drawn = PolyCollection(shapes, facecolors=scale.to_rgba(doors["value"].to_numpy()), zorder=2)
    drawn.set(
        edgecolor="0.45", linewidth=0.2 * (len(doors) < 300), rasterized=len(doors) > MOST_VECTOR_POINTS
    )
    axes.add_collection(drawn, autolim=False)


def _draw_arrows(axes: Axes, maze: Maze, doors: pd.DataFrame, scale: ScalarMappable) -> None:
    """Each bends to its right, so that the two ways through a door lie apart. A better door's is also thicker."""
    (origin, destination), spacing = _ends(maze, doors), door_length(maze)
    way, radius = (destination - origin)[:, None], _ROOM * spacing
    gap = np.minimum(1.2 * radius / np.maximum(np.abs(way), 1e-12), 0.3)
    share = gap + (1 - 2 * gap) * np.linspace(0, 1, 20)
    curves = origin[:, None] + way * (share - 0.3j * share * (1 - share))
    is_loop = origin == destination
    curves[is_loop] = loops(maze, origin[is_loop], 20)
    worth, colours = doors["value"].clip(0, 1).to_numpy(), scale.to_rgba(doors["value"].to_numpy())
    size = min(1.0, 5 * spacing / np.ptp(axes.get_xlim()))
    heading = np.exp(1j * np.angle(curves[:, -1] - curves[:, -3])) * spacing * (0.07 + 0.07 * worth)
    heads = curves[:, -1:] + heading[:, None] * np.array([0.25, -1 + 0.45j, -1 - 0.45j])
    lines = LineCollection(
        list(as_points(curves[:, :-1])), colors=colours, linewidths=size * (0.7 + 1.6 * worth)
    )
    for drawn in (lines, PolyCollection(list(as_points(heads)), facecolors=colours, linewidths=0)):
        drawn.set(zorder=2, rasterized=len(doors) > MOST_VECTOR_POINTS)
        axes.add_collection(drawn, autolim=False)
    if len(names := doors["from"].unique()) <= MOST_ROOMS_NAMED:
        look = {"facecolor": "white", "edgecolor": "0.5", "linewidth": 0.5, "boxstyle": "round,pad=0.2"}
        for name, (x, y) in zip(names, room_positions(maze)[maze.rooms.get_indexer(names)], strict=True):
            axes.text(
                x, y, name[:8], fontsize=3 + 3.5 * size, ha="center", va="center", bbox=look, in_layout=False
            )
