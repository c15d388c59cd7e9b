"""The `data` section: where the maze and the walks come from."""

import os
from typing import Any, Literal, Self

from pydantic import (
    PositiveFloat,
    PositiveInt,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from wayfit.config.section import Section

COLUMNS = (
    *("participant", "trial", "goal", "step", "room", "phase", "layout", "environment", "kind"),
    *("block", "time", "x", "y", "from", "to"),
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


class Data(Section):
    steps: str | None = None
    """A table with one row for each room visited (or each position), or a pattern such as logs/*.csv."""
    doors: str | None = None
    """A table with one row for each direction of each door."""
    two_way_doors: bool = False
    """Whether each row of `doors` stands for both directions."""
    grid: Grid | None = None
    """A grid of rooms, in place of a table of doors."""
    goals: str | dict[str, str | list[str]] | None = None
    """A table of goals, or each goal's room or rooms. Without it a goal is a room's name."""
    goals_known: bool | None = None
    """Whether walkers know where a goal is before they first reach it, because it was shown or can be seen.
    null means true for simulated walks, and false for real ones."""
    rooms: str | None = None
    """A table of the rooms' positions, for maps."""
    participants: str | None = None
    """A table of groups and covariates."""
    columns: dict[str, str | None] = {}
    """Your names for our columns, such as {participant: Subject, room: Zone}. null ignores an optional column."""
    participant_from_file: str | None = None
    """Takes each participant's name from their file's: "{participant}" is the whole name without its
    extension, and "sub-{participant}_*" or "{participant}/log" a part of the path."""
    leave_out: list[str] = []
    """Participants who are not analysed."""
    phases: list[str] = []
    """Every phase, in order. Needed where trial numbers start again in each phase."""
    factors: list[str] = []
    """Columns of the steps that are crossed within each participant, such as [session, drug]. Each combination
    of their values, and of the phase column's if there is one, is then a phase."""
    positions: Positions | None = None
    """Says that `steps` holds time, x and y in place of step and room, and how positions become rooms."""

    def files(self) -> list[str]:
        """Every path or pattern that this section names."""
        named = [self.steps, self.doors, self.goals, self.rooms, self.participants]
        return [path for path in named if isinstance(path, str)]

    def without_participants(self) -> Self:
        """All that the walks depend on."""
        return self.model_copy(update={"participants": None})

    def names(self) -> dict[str, list[str]]:
        """The headers to look for in the tables beside the steps, which may use the user's names or ours."""
        return {ours: [theirs, ours] for ours, theirs in self.columns.items() if theirs is not None}

    @field_validator("steps", "doors", "goals", "rooms", "participants", mode="wrap")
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
        optional = ("phase", "layout", "environment", "kind", "block")
        if needed := [ours for ours, theirs in columns.items() if theirs is None and ours not in optional]:
            raise ValueError(f"`{needed[0]}` needs a name. Only {', '.join(optional)} can be null")
        return columns

    @field_validator("participant_from_file")
    @classmethod
    def _marks_the_name(cls, template: str | None) -> str | None:
        if template is not None and template.count("{participant}") != 1:
            raise ValueError(
                'should hold {participant} once, in quotes: "{participant}" or "sub-{participant}_*"'
            )
        return template

    @field_validator("phases")
    @classmethod
    def _each_once(cls, phases: list[str]) -> list[str]:
        if len(set(phases)) < len(phases):
            raise ValueError("should name each phase once")
        return phases

    @model_validator(mode="after")
    def _keys_fit_together(self) -> Self:
        if (self.doors is None) == (self.grid is None):
            raise ValueError("should give the maze as either `doors` or `grid`")
        if self.steps is None:
            for key in ("participants", "participant_from_file", "leave_out", "phases", "positions"):
                if getattr(self, key) is not None and (
                    key not in ("leave_out", "phases") or getattr(self, key)
                ):
                    raise ValueError(f"`{key}` describes real walks, so it needs `steps`")
        if self.positions is not None:
            if self.positions.origin is not None and self.grid is None:
                raise ValueError("`positions.origin` needs `grid`. With `doors`, give the centres in `rooms`")
            if self.positions.origin is None and self.rooms is None:
                raise ValueError(
                    "`positions` needs either `origin` and `cell_size`, or the centres in `rooms`"
                )
        return self
