"""Valid cells that make an implausible study."""

from collections import defaultdict
from collections.abc import Mapping

import pandas as pd

from wayfit.study.names import folded, is_slip_for
from wayfit.tables.header import bare
from wayfit.tables.missing import is_missing
from wayfit.tables.notices import Notices
from wayfit.tables.problems import Problems

MOST_PAIRS_COMPARED = 20_000


def check_column_names(columns: Mapping[str, str | None], notices: Notices, problems: Problems) -> None:
    for ours, theirs in columns.items():
        if theirs is not None and bare(theirs) not in notices.headers:
            problems.add(
                f"`columns` says that `{ours}` is called `{theirs}`, but no table has such a column. Correct the "
                "name, or remove the entry."
            )


def check_rooms(doubtful: pd.Index, rooms: pd.Index, problems: Problems) -> None:
    """Among rooms that no walk visits. A door that nobody takes changes every likelihood in its room."""
    doubtful = doubtful[~doubtful.str.isdigit()]
    for room in doubtful[is_missing(doubtful)]:
        problems.add(
            f"The doors name a room {room!r} that no walk visits, which looks like a missing value. List only the "
            "doors that exist, or give the room another name."
        )
    # Rooms are often lettered, and then a and A may well be two.
    check_unused("room", doubtful[doubtful.str.len() > 1], rooms, problems, typos=False)


def check_unused(
    noun: str, unused: pd.Index, used: pd.Index, problems: Problems, *, typos: bool = True
) -> None:
    """A slip in one row of the doors or goals takes that row out of the maze that was walked."""
    if not len(unused):
        return
    spellings = defaultdict(list)
    for name in used.tolist():
        spellings[folded(name)].append(name)
    typos = typos and len(unused) * len(used) <= MOST_PAIRS_COMPARED
    for name in unused.tolist():
        alike = [other for other in used if is_slip_for(name, other)] if typos else spellings[folded(name)]
        if others := [other for other in alike if other != name]:
            problems.add(
                f"The maze's tables have a {noun} {name!r} that no trial uses, and also {others[0]!r}. If they are "
                f"the same {noun}, use one spelling. If not, rename or remove one."
            )
