"""The columns that a table of steps can have, and what trackers call them."""

from wayfit.config.data import Data
from wayfit.tables.header import bare
from wayfit.tables.logs import PARTICIPANT, SOURCE_COLUMN
from wayfit.tables.read import Column

FACTOR = "factor:"
ZONE = "zone:"

_TIME = ("recording time", "trial time", "timestamp", "frame", "frame_idx", "sample no", "coords")
_X = (
    "x center",
    "x centre",
    "centre position x",
    "center position x",
    "centre posn x",
    "pos_x",
    "position_x",
)
# In Unity the floor is x and z.
_Y = (
    "y center",
    "y centre",
    "centre position y",
    "center position y",
    "centre posn y",
    "pos_z",
    "position_z",
    "pos_y",
    "position_y",
)
_SEVERAL_POINTS = "If the tracker follows several points, choose one, as in `body_part: nose` under `data`."
HINTS = {
    "participant": 'If each file is one participant, set `participant_from_file: "{participant}"` under `data`.',
    "goal": "If every trial has the same goal, set `fill: {goal: platform}` under `data`, or list them in `trials`.",
    "room": "If the table holds positions, give `arena` or `positions` under `data`, and for columns of 0 and 1, "
    "`zones`. If a cell holds a whole walk, name it: `columns: {path: Route}`.",
    "step": "If each row is a move, in order, name its two ends: `columns: {room: From, next_room: To}`.",
    "x": _SEVERAL_POINTS,
    "y": _SEVERAL_POINTS,
}


def trial_columns(data: Data) -> list[Column]:
    """Those that have one value in a trial."""
    columns = [
        PARTICIPANT,
        Column("trial", "integer", aliases=("trial_num",)),
        Column("goal", may_be_blank=True),
        Column("block", "number", required=False),
        *(
            Column(name, required=False, may_be_blank=True)
            for name in ("phase", "layout", "environment", "kind")
        ),
        *(Column(name, "flag", required=False, may_be_blank=True) for name in ("rewarded", "timed_out")),
        *(Column(FACTOR + name) for name in factor_names(data)),
        SOURCE_COLUMN,
    ]
    return _not_ignored(columns, data)


def row_columns(data: Data) -> list[Column]:
    """Those that say where the walker was."""
    time = Column("time", "time", aliases=_TIME, each_row=True)
    if data.has_positions:
        columns = [
            time,
            Column("x", "number", may_be_blank=True, aliases=_X, each_row=True),
            Column("y", "number", may_be_blank=True, aliases=_Y, each_row=True),
            Column("likelihood", "number", required=False, may_be_blank=True, each_row=True),
        ]
    elif data.zones:
        columns = [
            time,
            *(Column(ZONE + room, "flag", may_be_blank=True, each_row=True) for room in data.zone_headers),
        ]
    elif "path" in data.columns:
        columns = [Column("path", each_row=True)]
    else:
        columns = [
            Column("step", "time", required=not data.columns.get("next_room"), each_row=True),
            Column("room", aliases=("state",), each_row=True),
            Column("next_room", required=False, may_be_blank=True, aliases=("next_state",), each_row=True),
            Column("guessed", "flag", required=False, may_be_blank=True, each_row=True),
        ]
    return _not_ignored(columns, data)


def factor_names(data: Data) -> list[str]:
    """Without the phase column, which is crossed with them in any case."""
    return [name for name in data.factors if bare(name) != bare(data.columns.get("phase", "phase") or "")]


def header_names(data: Data) -> dict[str, list[str]]:
    """The headers to look for, where they are not our own."""
    names = {FACTOR + name: [data.columns.get(name) or name] for name in factor_names(data)}
    names |= {ZONE + room: [header] for room, header in data.zone_headers.items()}
    if (part := data.body_part) is not None:
        names |= {axis: [f"{part} {axis}", f"{axis} {part}", f"{part} position {axis}"] for axis in "xy"}
        names["likelihood"] = [f"{part} likelihood", f"{part} score", "likelihood"]
    names |= {ours: [theirs] for ours, theirs in data.columns.items() if theirs is not None}
    if "layout" in names:
        names["layout"].append("layout")  # the user's name may be for the doors or the goals alone
    return names


def _not_ignored(columns: list[Column], data: Data) -> list[Column]:
    return [column for column in columns if data.columns.get(column.name, "") is not None]
