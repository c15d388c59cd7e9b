"""A study between jobs: a folder of Arrow tables, from which a shard reads only its own participants."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import feather

from wayfit.running.files import write_text
from wayfit.study.maze import Maze
from wayfit.study.study import Study


def save_study(study: Study, folder: str | Path) -> None:
    folder, maze = Path(folder), study.maze
    folder.mkdir(parents=True, exist_ok=True)
    layout, door = np.nonzero(maze.is_open)
    rooms = pd.DataFrame({"room": maze.rooms})
    if maze.positions is not None:
        rooms[["x", "y"]] = maze.positions
    tables = {
        "rooms": rooms,
        "doors": pa.table({"from": maze.door_from[door], "to": maze.door_to[door], "layout": layout}),
        "goals": study.goals.astype(str).reset_index(drop=True),
        "trials": study.trials,
        "visits": pa.table({"room": study.visits}),
        "guessed": pa.table({"guessed": study.guessed}),
        "factors": study.factor_levels,
        "track_sample": study.track_sample,
        "participants": pa.table({"trial": study.first_trial, "visit": study.first_visit[study.first_trial]}),
    }
    for name, table in tables.items():
        feather.write_feather(table, folder / f"{name}.arrow", compression="uncompressed")
    # Written last: without it the folder cannot be loaded.
    about = {"simulated": study.simulated, "goals_known": study.goals_known, "layouts": list(maze.layouts)}
    write_text(json.dumps(about), folder / "about.json")


def load_study(folder: str | Path, shard: int = 0, shards: int = 1) -> Study:
    """The whole study, or one of `shards` runs of participants with about as many visits each. It may be empty."""

    def read(name: str) -> pa.Table:
        return feather.read_table(Path(folder) / f"{name}.arrow", memory_map=True)

    about = json.loads((Path(folder) / "about.json").read_text(encoding="utf-8"))
    rooms = read("rooms").to_pandas()
    maze = Maze.from_doors(
        pd.Index(rooms["room"]).rename(None),
        pd.Index(about["layouts"], dtype=str),
        *(column.to_numpy() for column in read("doors").columns),
        positions=rooms[["x", "y"]].to_numpy() if "x" in rooms else None,
    )
    first_trial, first_visit = (column.to_numpy() for column in read("participants").columns)
    start, stop = np.searchsorted(
        first_visit, [first_visit[-1] * edge // shards for edge in (shard, shard + 1)]
    )
    trials = read("trials")[first_trial[start] : first_trial[stop]].to_pandas().reset_index(drop=True)
    span = slice(first_visit[start], first_visit[stop])
    return Study(
        maze,
        read("goals").to_pandas(),
        trials,
        read("visits")["room"][span].to_numpy().copy(),
        about["simulated"],
        guessed=read("guessed")["guessed"][span].to_numpy().astype(bool),
        goals_known=about["goals_known"],
        factor_levels=read("factors").to_pandas(),
        track_sample=read("track_sample").to_pandas(),
    )
