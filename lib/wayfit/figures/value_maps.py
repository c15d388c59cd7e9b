"""Figure 2: what each door is worth to the model-free learner, and on the map."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure

from wayfit.figures.design import draw_goals, goal_rooms
from wayfit.figures.graph_layout import separate_parts
from wayfit.figures.maze import door_length, draw_maze
from wayfit.figures.panels import MOST_VECTOR_POINTS, draw_note
from wayfit.figures.style import new_figure
from wayfit.study.study import Study
from wayfit.words.labels import model_label

_KINDS = ("model_free", "model_based")


def value_maps_figure(values: pd.DataFrame, study: Study) -> Figure:
    """A pair of maps for each participant, phase, goal and layout in `values`."""
    maps = list(values.groupby(["phase", "goal", "layout", "participant"], sort=False, observed=True))
    pairs_in_row = 1 if len(maps) <= 3 else 2
    rows, side = max(-(-len(maps) // pairs_in_row), 1), 2.7 if pairs_in_row == 1 else 1.9
    figure = new_figure(rows * side + 0.3, width=6 if pairs_in_row == 1 else 7.2)
    if not maps:
        draw_note(figure.subplots(), "No participant has a trial with a goal to draw values for.")
        return figure
    panels = figure.subplots(rows, 2 * pairs_in_row).reshape(-1, 2)
    # Values beyond 0 to 1 come from traces that overshoot, and would wash out the rest.
    colours = ListedColormap(colormaps["YlGnBu"](np.linspace(0.08, 1, 256)))
    scale = ScalarMappable(Normalize(0, 1), colours)
    parts = separate_parts(study.maze)
    for pair, ((phase, goal, layout, participant), doors) in zip(panels, maps, strict=False):
        goals = goal_rooms(study, layout, [goal])
        # A goal that is in no room, as in a probe, leaves the whole maze to draw.
        rooms = np.flatnonzero(np.isin(parts, parts[goals["position"]]) | goals.empty)
        in_use = doors["from"].isin(study.maze.rooms[rooms].difference(goals["room"]))
        for axes, kind in zip(pair, _KINDS, strict=True):
            positions = draw_maze(axes, study.maze, study.maze.layouts.get_loc(layout), rooms=rooms)
            _draw_doors(axes, study, positions, doors[in_use & (doors["values"] == kind)], scale)
            draw_goals(axes, positions[goals["position"]])
            about = f"participant {participant}, goal {goal}" + (f", layout {layout}" if layout else "")
            about = about if pairs_in_row == 1 else about.replace(", ", "\n", 1)
            axes.set_title(
                f"{model_label(kind)}, after {phase}\n{about}", fontsize=8 if pairs_in_row == 1 else 6.5
            )
    for axes in panels[len(maps) :].flat:
        axes.set_axis_off()
    beyond = ["neither", "min", "max", "both"][(values["value"].min() < 0) + 2 * (values["value"].max() > 1)]
    figure.colorbar(
        scale, ax=panels, label="Value of the door, Q", shrink=0.8 / rows, aspect=22, extend=beyond
    )
    return figure


def _draw_doors(
    axes: Axes, study: Study, positions: np.ndarray, doors: pd.DataFrame, scale: ScalarMappable
) -> None:
    """A wedge for each door, from beside its room towards the next."""
    origin, destination = (positions[study.maze.rooms.get_indexer(doors[end])] for end in ("from", "to"))
    length = np.hypot(*(destination - origin).T)[:, None]
    # A door from a room to itself has no direction, and so no wedge.
    along = (
        (destination - origin) / np.where(length > 0, length, 1) * np.minimum(length, door_length(study.maze))
    )
    across = along[:, ::-1] * [-1, 1]
    base = origin + 0.13 * along
    corners = np.stack([base + 0.145 * across, base - 0.145 * across, origin + 0.44 * along], axis=1)
    wedges = PolyCollection(list(corners), facecolors=scale.to_rgba(doors["value"].to_numpy()), zorder=2)
    wedges.set(
        edgecolor="0.45", linewidth=0.2 * (len(doors) < 1000), rasterized=len(doors) > MOST_VECTOR_POINTS
    )
    axes.add_collection(wedges, autolim=False)
