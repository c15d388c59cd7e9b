"""A maze: a directed graph of rooms, whose open doors may differ by layout."""

from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True, eq=False)
class Maze:
    rooms: pd.Index
    """The rooms' names. Everywhere else a room is its position here."""
    layouts: pd.Index
    """The layouts' names, or just "" where the maze never changes."""
    door_from: np.ndarray
    door_to: np.ndarray
    """Every door that is open in some layout, once, sorted by the room it leaves and then the one it enters."""
    is_open: np.ndarray
    """By layout and door."""
    positions: np.ndarray | None = None
    """Each room's x and y, with y upwards, where they are known."""

    @classmethod
    def from_doors(
        cls,
        rooms: pd.Index,
        layouts: pd.Index,
        origin: np.ndarray,
        destination: np.ndarray,
        layout: np.ndarray,
        *,
        positions: np.ndarray | None = None,
    ) -> Maze:
        """From one entry for each door in each layout, in any order."""
        keys, door = np.unique(origin.astype(np.int64) * len(rooms) + destination, return_inverse=True)
        is_open = np.zeros((len(layouts), len(keys)), dtype=bool)
        is_open[layout, door] = True
        door_from, door_to = np.divmod(keys, len(rooms))
        return cls(rooms, layouts, door_from.astype(np.int32), door_to.astype(np.int32), is_open, positions)
