"""The maze and its goals, from the config's grid or the user's tables."""

from dataclasses import replace

import numpy as np
import pandas as pd

from wayfit.config.data import Data, Grid
from wayfit.errors import InputError
from wayfit.study.layouts import check_no_other_layouts, in_each_layout, named_layouts, read_by_layout
from wayfit.study.limits import MOST_DOORS_IN_ALL_LAYOUTS, MOST_ROOMS, refuse_past
from wayfit.study.maze import Maze
from wayfit.study.names import A_ROOM, find, in_order, look_up, without_decimals
from wayfit.study.slips import check_column_names, check_rooms, check_unused
from wayfit.tables.header import as_seen
from wayfit.tables.notices import Notices
from wayfit.tables.problems import Problems, cell, listed
from wayfit.tables.read import Column, read_table
from wayfit.tracks.arena import read_places, tile_arena

ONLY_LAYOUT = pd.Index([""], dtype=str)


def read_maze(data: Data, notices: Notices | None = None) -> tuple[Maze, pd.DataFrame]:
    """The maze, and the goals as in `Study.goals`: empty if the config names none."""
    problems, notices = Problems(), notices or Notices()
    if data.arena is not None:
        return tile_arena(data.arena, read_places(data, notices))
    with problems.gathering():
        if data.doors is not None:
            doors = read_by_layout(data.doors, "doors", [Column("from"), Column("to")], data, notices)
    with problems.gathering():
        goals = _read_goals(data, notices)
    with problems.gathering():
        if data.rooms is not None:
            columns = [Column("room"), Column("x", "number"), Column("y", "number")]
            centres = read_table(
                data.rooms, columns, data.names(), title="rooms", encoding=data.encoding, notices=notices
            )
    problems.stop_if_any()

    if data.grid is not None:
        maze = _grid_maze(data.grid, named_layouts(goals))
    else:
        check_no_other_layouts(doors, named_layouts(goals))
        check_no_other_layouts(goals, named_layouts(doors))
        maze = _door_maze(doors, named_layouts(goals), two_way=data.two_way_doors)
    if data.rooms is not None:
        maze = replace(maze, positions=_positions(centres, maze.rooms, problems))
    goals = _place_goals(goals, maze, problems)
    if data.steps is None:
        # With no walks, nothing shows that an odd name is meant.
        check_column_names(
            {ours: data.columns.get(ours) for ours in ("from", "to", "layout")}, notices, problems
        )
        check_rooms(maze.rooms, maze.rooms, problems)
        for noun, names in (("goal", pd.Index(goals["goal"].unique())), ("layout", maze.layouts)):
            check_unused(noun, names, names, problems, typos=False)
    problems.stop_if_any()
    return maze, goals


def rooms_as_goals(rooms: pd.Index, maze: Maze) -> pd.DataFrame:
    """`Study.goals` for goals that are named after their rooms."""
    goal, layout = np.divmod(np.arange(len(rooms) * len(maze.layouts)), len(maze.layouts))
    return pd.DataFrame({"goal": rooms[goal], "layout": maze.layouts[layout], "room": rooms[goal]})


def _read_goals(data: Data, notices: Notices) -> pd.DataFrame:
    if data.goals is not None and not isinstance(data.goals, dict):
        return read_by_layout(data.goals, "goals", [Column("goal"), Column("room")], data, notices)
    entries = []
    for number, (goal, rooms) in enumerate((data.goals or {}).items(), 1):
        if not goal.strip() or not rooms:
            raise InputError(
                f"Each entry of `data.goals` needs a name and a room, but one is {goal!r}: {rooms!r}."
            )
        for room in rooms if isinstance(rooms, list) else [rooms]:
            entries.append(("`data.goals`", number, as_seen(goal), as_seen(str(room)), ""))
    table = pd.DataFrame(entries, columns=["file", "row", "goal", "room", "layout"], dtype=str)
    return table.astype("category")


def _check_size(rooms: int, doors: int, layouts: int) -> None:
    refuse_past(MOST_ROOMS, rooms, "rooms", "Use larger rooms, or analyse each part of the maze by itself.")
    refuse_past(
        MOST_DOORS_IN_ALL_LAYOUTS, doors * layouts, "doors times layouts", "Use fewer layouts in a study."
    )


def _door_maze(doors: pd.DataFrame, goal_layouts: pd.Index, *, two_way: bool) -> Maze:
    names = doors["from"].cat.categories.union(doors["to"].cat.categories)
    _check_size(len(names), 0, 0)
    # A column with blanks is often saved as 3.0 beside another's 3.
    plain = without_decimals(names)
    rooms, layouts = in_order(names[(plain == names) | ~plain.isin(names)]), named_layouts(doors)
    if (doors["layout"] == "").any():
        # Doors that are always open make a maze of any layout, so one may differ in its goals alone.
        layouts = in_order(layouts.append(goal_layouts[find(goal_layouts, layouts) < 0]))
    layouts = layouts if len(layouts) else ONLY_LAYOUT
    problems = Problems()
    origin, destination = (look_up(doors, end, rooms, A_ROOM, problems) for end in ("from", "to"))
    _check_size(len(rooms), len(pd.unique(origin.astype(np.int64) * len(rooms) + destination)), len(layouts))
    row, layout = in_each_layout(doors, layouts, problems)
    origin, destination = origin[row], destination[row]
    if two_way:
        origin, destination, layout = (
            np.r_[origin, destination],
            np.r_[destination, origin],
            np.r_[layout, layout],
        )
    return Maze.from_doors(rooms, layouts, origin, destination, layout)


def _grid_maze(grid: Grid, layouts: pd.Index) -> Maze:
    size, layouts = grid.rows * grid.cols, layouts if len(layouts) else ONLY_LAYOUT
    _check_size(size, 4 * size, len(layouts))
    numbers = np.arange(1, size + 1).reshape(grid.rows, grid.cols)
    low = np.r_[numbers[:, :-1].ravel(), numbers[:-1].ravel()]
    high = np.r_[numbers[:, 1:].ravel(), numbers[1:].ravel()]
    doors = pd.MultiIndex.from_arrays([low, high])
    walls = [tuple(sorted(wall)) for wall in grid.walls]

    problems, numbering = Problems(), f"Rooms are numbered from 1 to {size}, in rows of {grid.cols}."
    if outside := [room for room in grid.blocked if not 1 <= room <= size]:
        problems.add(f"`data.grid.blocked` has {listed(outside)}, outside the grid. {numbering}")
    if apart := [list(wall) for wall in walls if wall not in doors]:
        problems.add(f"`data.grid.walls` has {listed(apart)}, which are not neighbours. {numbering}")
    problems.stop_if_any()

    is_open = ~(np.isin(low, grid.blocked) | np.isin(high, grid.blocked))
    if walls:
        is_open &= ~doors.isin(walls)
    if not is_open.any():
        raise InputError(
            "`data.grid` has no doors. It needs two neighbouring rooms with no wall between them."
        )
    used, ends = np.unique([low[is_open], high[is_open]], return_inverse=True)
    row, col = np.divmod(used - 1, grid.cols)
    maze = Maze.from_doors(
        pd.Index(used).astype(str),
        ONLY_LAYOUT,
        ends.ravel(),
        ends[::-1].ravel(),
        np.zeros(ends.size, int),
        positions=np.column_stack([col, grid.rows - 1 - row]).astype(float),
    )
    return replace(maze, layouts=layouts, is_open=maze.is_open.repeat(len(layouts), axis=0))


def _positions(centres: pd.DataFrame, rooms: pd.Index, problems: Problems) -> np.ndarray:
    """The table may also list rooms that have no door, such as a grid's blocked ones."""
    centres = centres.drop_duplicates(["room", "x", "y"])
    problems.add_rows(
        np.flatnonzero(centres["room"].duplicated()),
        lambda row: (
            f"{cell(centres, row, 'room')}, which an earlier row puts elsewhere. Give each room once."
        ),
    )
    room = find(pd.Index(centres["room"].astype(str)), rooms)
    positions = np.full((len(rooms), 2), np.nan)
    positions[room[room >= 0]] = centres[["x", "y"]].to_numpy()[room >= 0]
    if len(missing := rooms[np.isnan(positions[:, 0])]):
        problems.add(f"{centres['file'].iloc[0]} needs a row for every room, but lacks {listed(missing)}.")
    return positions


def _place_goals(goals: pd.DataFrame, maze: Maze, problems: Problems) -> pd.DataFrame:
    names = in_order(goals["goal"].cat.categories)
    goal = look_up(goals, "goal", names, "a goal", problems)
    room = look_up(goals, "room", maze.rooms, A_ROOM, problems)
    row, layout = in_each_layout(goals, maze.layouts, problems)
    goal, layout, room = np.unique([goal[row], layout, room[row]], axis=1)
    return pd.DataFrame({"goal": names[goal], "layout": maze.layouts[layout], "room": maze.rooms[room]})
