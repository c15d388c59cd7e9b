"""The data behind the picker: the maze, and runs of participants that the browser unpacks one at a time."""

import base64
import gzip
import json
from typing import Any

import numpy as np
import pandas as pd

from wayfit.figures.maze import door_length, room_positions
from wayfit.report.table_designs import Tables
from wayfit.stats.wording import model_label, parameter_symbol
from wayfit.study.study import Study

MOST_BYTES = 20_000_000
"""Of packed participants. With the figures, the report then stays near what an email can carry."""
VISITS_IN_A_RUN = 100_000
_OF_TRIALS = ("phase", "goal", "layout", "kind", "environment")


def picker_data(study: Study, tables: Tables, most_bytes: int = MOST_BYTES) -> dict[str, Any]:
    """`runs` and `maze` are gzipped JSON in base 64. Beyond `most_bytes`, the later participants are left out."""
    names = {column: study.trials[column].cat.categories.tolist() for column in _OF_TRIALS}
    fits = tables["fits.csv"]
    # A rival's own parameters stand between the keys and the NLL.
    parameters = list(fits.columns[fits.columns.get_loc("model") + 1 : fits.columns.get_loc("nll")])
    of_people = {
        "fits": fits[["participant", "phase", "model", *parameters, "at_bound", "unidentified"]]
        .round(3)
        .assign(nll=fits["nll"].round(1), bic=fits["bic"].round(1), n_choices=fits["n_choices"]),
        "intervals": _intervals(tables).round(3),
    }
    people = pd.Index(study.participants)
    of_people = {name: _by_position(table, people) for name, table in of_people.items()}
    runs: list[str] = []
    starts, size = [0], 0
    for part in study.batches(VISITS_IN_A_RUN):
        run = _pack(_run(part, starts[-1], of_people))
        if (size := size + len(run)) > most_bytes and runs:
            break
        runs.append(run)
        starts.append(starts[-1] + len(part.participants))
    return {
        "participants": study.participants[: starts[-1]],
        "total": len(people),
        "starts": starts,
        "runs": runs,
        "names": names,
        "maze": _pack(_maze(study, names["goal"])),
        "models": [(name, model_label(name)) for name in fits["model"].unique()],
        "parameters": [(name, parameter_symbol(name)) for name in parameters],
    }


def _intervals(tables: Tables) -> pd.DataFrame:
    intervals, keys = tables["audit/intervals.csv"], ["participant", "phase"]
    intervals = intervals[[*keys, "parameter", "estimate", "low", "high"]].astype({"parameter": str})
    pooled = tables["audit/hierarchical.csv"].reindex(columns=[*keys, *intervals["parameter"].unique()])
    if intervals.empty:
        return intervals.assign(pooled=np.nan)
    return intervals.merge(
        pooled.melt(keys, var_name="parameter", value_name="pooled"), how="left", validate="1:1"
    )


def _by_position(table: pd.DataFrame, people: pd.Index) -> pd.DataFrame:
    positions = people.get_indexer(table["participant"])
    return table.drop(columns="participant").set_axis(positions).sort_index(kind="stable")


def _run(part: Study, first: int, of_people: dict[str, pd.DataFrame]) -> dict[str, Any]:
    """Column by column, and as differences where those repeat, which is what compresses well."""
    count = len(part.participants)
    trials = {column: part.trials[column].cat.codes.tolist() for column in _OF_TRIALS}
    trials |= {
        "n_visits": part.trials["n_visits"].tolist(),
        "step": np.diff(part.trials["trial"], prepend=0).tolist(),
    }
    run: dict[str, Any] = {
        "trials": trials,
        "first_trial": part.first_trial.tolist(),
        "moves": np.diff(part.visits, prepend=0).tolist(),
    }
    for name, table in of_people.items():
        edges = table.index.searchsorted(np.arange(first, first + count + 1))
        rows = table.iloc[edges[0] : edges[-1]]
        columns = rows.astype(object).where(rows.notna(), None).to_dict("list")
        run[name] = {"first": (edges - edges[0]).tolist(), "columns": columns}
    return run


def _maze(study: Study, goals: list[str]) -> dict[str, Any]:
    maze, positions = study.maze, room_positions(study.maze)
    x, y = ((positions - positions.min(axis=0)) / door_length(maze)).round(2).T
    indexes = {"goal": pd.Index(goals), "layout": maze.layouts, "room": maze.rooms}
    return {
        "rooms": maze.rooms.tolist(),
        "x": x.tolist(),
        "y": (-y).tolist(),
        "from": maze.door_from.tolist(),
        "to": maze.door_to.tolist(),
        "open": [base64.b64encode(np.packbits(doors).tobytes()).decode() for doors in maze.is_open],
        "goals": np.column_stack(
            [index.get_indexer(study.goals[name]) for name, index in indexes.items()]
        ).tolist(),
    }


def _pack(value: object) -> str:
    text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()
