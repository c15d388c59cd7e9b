"""The `data` section: where the maze and the walks come from."""

import os
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Discriminator,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    Tag,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from wayfit.config.logs import Logs
from wayfit.config.section import Section

OPTIONAL_COLUMNS = (
    *("phase", "layout", "environment", "kind", "block"),
    *("next_room", "rewarded", "timed_out", "guessed", "likelihood"),
)
COLUMNS = (
    *("participant", "trial", "goal", "step", "room", "path", "time", "x", "y", "from", "to", "radius"),
    *OPTIONAL_COLUMNS,
)


class Grid(Section):
    rows: PositiveInt
    """Rows of rooms. Rooms are numbered from 1, row by row."""
    cols: PositiveInt
    """Columns of rooms."""
    walls: list[tuple[int, int]] = []
    """Pairs of neighbouring rooms with no door between them, such as [[1, 2], [8, 14]]."""
    blocked: list[int] = []
    """Rooms that cannot be entered. The others keep their numbers."""


class Positions(Section):
    origin: tuple[float, float] | None = None
    """The x and y of the centre of the grid's room 1. With null, a position is in the room of `data.rooms`
    whose centre is nearest."""
    cell_size: PositiveFloat | tuple[PositiveFloat, PositiveFloat] | None = None
    """The distance between the centres of the grid's rooms: one number, or one for x and one for y."""
    rows_run: Literal["up", "down"] = "up"
    """Whether y rises (up) or falls (down) from the grid's first row to its last."""

    @model_validator(mode="after")
    def _whole_grid_or_none(self) -> Self:
        if (self.origin is None) != (self.cell_size is None):
            raise ValueError("should give both `origin` and `cell_size`, or neither")
        return self


class Arena(Section):
    centre: tuple[float, float]
    """The x and y of the middle of the pool or field, in the tracks' units."""
    radius: PositiveFloat | None = None
    """For a round one."""
    size: tuple[PositiveFloat, PositiveFloat] | None = None
    """For a rectangular one: its extent in x and in y."""
    cell_size: PositiveFloat
    """The distance between the centres of the hexagons that tile it. About a body's length is usual."""

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if (self.radius is None) == (self.size is None):
            raise ValueError("should give either `radius` or `size`")
        return self


class Place(Section):
    centre: tuple[float, float]
    """The x and y of a goal in an arena."""
    radius: PositiveFloat
    """It is reached by a sample this near."""
    layout: str = ""
    """For a goal that moves: the layout in which it is here."""


def _form_of_goal(goal: Any) -> str:
    if isinstance(goal, list | tuple):
        return "[places]" if goal and isinstance(goal[0], dict | Place) else "[rooms]"
    return "[place]" if isinstance(goal, dict | Place) else "[room]"


Goal = Annotated[
    Annotated[str, Tag("[room]")]
    | Annotated[list[str], Tag("[rooms]")]
    | Annotated[Place, Tag("[place]")]
    | Annotated[list[Place], Tag("[places]")],
    Discriminator(_form_of_goal),
]


class Data(Logs):
    steps: str | None = None
    """A table with one row for each room visited (or each position), or a pattern such as logs/*.csv."""
    trials: str | None = None
    """A table with one row for each trial, joined to the steps on the columns that they share."""
    doors: str | None = None
    """A table with one row for each direction of each door."""
    two_way_doors: bool = False
    """Whether each row of `doors` stands for both directions."""
    grid: Grid | None = None
    """A grid of rooms, in place of a table of doors."""
    arena: Arena | None = None
    """Open space, which is tiled into rooms, in place of a table of doors. The steps are then positions."""
    goals: str | dict[str, Goal] | None = None
    """A table of goals, or each goal's room or rooms, or in an arena its place. Without it a goal is a room's name."""
    goals_known: bool | None = None
    """Whether walkers know where a goal is before they first reach it, because it was shown or can be seen.
    null means true for simulated walks, and false for real ones."""
    rooms: str | None = None
    """A table of the rooms' positions, for maps."""
    participants: str | None = None
    """A table of groups and covariates."""
    columns: dict[str, str | None] = {}
    """Your names for our columns, such as {participant: Subject, room: Zone}. null ignores an optional column."""
    phases: list[str] = []
    """Every phase, in order. Needed where trial numbers start again in each phase."""
    factors: list[str] = []
    """Columns of the steps that are crossed within each participant, such as [session, drug]. Each combination
    of their values, and of the phase column's if there is one, is then a phase."""
    positions: Positions | None = None
    """Says that `steps` holds time, x and y in place of step and room, and how positions become rooms."""
    zones: dict[str, str] | list[str] = []
    """Says that `steps` holds time and a column of 0 and 1 for each room: the headers, or {room: header}.
    Where zones overlap, the first wins."""
    body_part: str | None = None
    """Which point to follow, where a tracker gives several, such as bodycentre."""
    least_likelihood: Annotated[float, Field(ge=0, le=1)] = 0.6
    """A position with a lower likelihood than this is lost."""
    clean_tracks: bool = True
    """Whether noise at boundaries, impossible samples and skipped rooms are dealt with."""
    shortest_visit: NonNegativeFloat = 0.2
    """With `zones`: going into a zone and straight back in less time than this is noise. In the log's units."""

    @property
    def has_positions(self) -> bool:
        return self.positions is not None or self.arena is not None

    @property
    def cell_size_can_vary(self) -> bool:
        """Whether the rooms are the analyst's choice, and the walks can be read again with others."""
        return self.arena is not None and self.steps is not None

    @property
    def zone_headers(self) -> dict[str, str]:
        """By room."""
        return self.zones if isinstance(self.zones, dict) else {header: header for header in self.zones}

    def files(self) -> list[str]:
        """Every path or pattern that this section names."""
        named = [self.steps, self.trials, self.doors, self.goals, self.rooms, self.participants]
        return [path for path in named if isinstance(path, str)]

    def without_participants(self) -> Self:
        """All that the walks depend on."""
        return self.model_copy(update={"participants": None})

    def names(self) -> dict[str, list[str]]:
        """The headers to look for in the tables beside the steps, which may use the user's names or ours."""
        return {ours: [theirs, ours] for ours, theirs in self.columns.items() if theirs is not None}

    @field_validator("steps", "trials", "doors", "goals", "rooms", "participants", mode="wrap")
    @classmethod
    def _path_or_data_frame(cls, table: Any, as_declared: ValidatorFunctionWrapHandler) -> Any:
        # From Python a table may be a DataFrame. Importing pandas to ask would slow every start of Snakemake.
        if hasattr(table, "columns"):
            return table
        return as_declared(os.fspath(table) if isinstance(table, os.PathLike) else table)

    @field_validator("columns")
    @classmethod
    def _maps_our_columns(cls, columns: dict[str, str | None]) -> dict[str, str | None]:
        if unknown := [name for name in columns if name not in COLUMNS]:
            raise ValueError(
                f"`{unknown[0]}` is not one of our columns. Write `ours: yours`, with ours among {', '.join(COLUMNS)}"
            )
        optional = OPTIONAL_COLUMNS
        if needed := [ours for ours, theirs in columns.items() if theirs is None and ours not in optional]:
            raise ValueError(f"`{needed[0]}` needs a name. Only {', '.join(optional)} can be null")
        return columns

    @field_validator("phases", "factors")
    @classmethod
    def _each_once(cls, names: list[str]) -> list[str]:
        if len(set(names)) < len(names):
            raise ValueError("should name each once")
        return names

    @model_validator(mode="after")
    def _keys_fit_together(self) -> Self:
        if sum(maze is not None for maze in (self.doors, self.grid, self.arena)) != 1:
            raise ValueError("should give the maze as either `doors` or `grid`, or open space as `arena`")
        about_walks = ("participants", "trials", "participant_from_file", "fill", "only_rows", "leave_out")
        for key in (*about_walks, "phases", "factors", "positions", "zones") if self.steps is None else ():
            if hasattr(value := getattr(self, key), "columns") or value:
                raise ValueError(f"`{key}` describes real walks, so it needs `steps`")
        if self.has_positions + bool(self.zones) + ("path" in self.columns) > 1:
            raise ValueError("should give only one of positions, `zones` and a `path` column")
        if self.body_part is not None and not self.has_positions:
            raise ValueError("`body_part` needs `arena` or `positions`")
        self._check_places()
        if self.positions is not None and self.arena is None:
            if self.positions.origin is not None and self.grid is None:
                raise ValueError("`positions.origin` needs `grid`. With `doors`, give the centres in `rooms`")
            if self.positions.origin is None and self.rooms is None:
                raise ValueError(
                    "`positions` needs either `origin` and `cell_size`, or the centres in `rooms`"
                )
        return self

    def _check_places(self) -> None:
        goals = self.goals.values() if isinstance(self.goals, dict) else []
        is_place = [_form_of_goal(goal).startswith("[place") for goal in goals]
        if self.arena is None:
            if any(is_place):
                raise ValueError("a goal with a `centre` needs `arena`. In a maze, give its room")
        elif self.goals is None or not all(is_place) or (isinstance(self.goals, dict) and not self.goals):
            raise ValueError(
                "`arena` needs its goals as places: `goals: {platform: {centre: [4, 9], radius: 1}}`"
            )
        elif self.rooms is not None or (self.positions is not None and self.positions.origin is not None):
            raise ValueError("`arena` makes its own rooms, so it takes neither `rooms` nor `positions`")
