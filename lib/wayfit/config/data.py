"""The `data` section: where the maze and the walks come from."""

from pydantic import PositiveInt

from wayfit.config.section import Section


class Grid(Section):
    rows: PositiveInt
    """Rows of rooms. Rooms are numbered from 1, row by row."""
    cols: PositiveInt
    """Columns of rooms."""


class Data(Section):
    steps: str | None = None
    """A table with one row for each room visited, or a pattern such as logs/*.csv."""
    doors: str | None = None
    """A table with one row for each direction of each door."""
    grid: Grid | None = None
    """A grid of rooms, in place of a table of doors."""
    goals: str | dict[str, str | list[str]] | None = None
    """A table of goals, or each goal's room or rooms. Without it a goal is a room's name."""
    rooms: str | None = None
    """A table of the rooms' positions, for maps."""
    participants: str | None = None
    """A table of groups and covariates."""

    def files(self) -> list[str]:
        """Every path or pattern that this section names."""
        named = [self.steps, self.doors, self.goals, self.rooms, self.participants]
        return [path for path in named if isinstance(path, str)]
