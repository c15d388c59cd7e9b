"""The data behind the picker: the maze, and runs of participants that the browser unpacks one at a time."""

import base64
import gzip
import json
from typing import Any

import numpy as np
import pandas as pd

from wayfit.figures.colours import group_colour
from wayfit.figures.maze import door_length, room_positions
from wayfit.report.everyone import totals_by_phase
from wayfit.report.results import Results, Tables
from wayfit.report.surprise import move_probabilities
from wayfit.stats.fitted import parameters_of
from wayfit.study.quality import Remark
from wayfit.study.study import Study
from wayfit.words.labels import model_label, parameter_symbol

MOST_BYTES = 20_000_000
"""Of packed participants. With the figures, the report then stays near what an email can carry."""
VISITS_IN_A_RUN = 100_000
MOST_BITS = 5
_OF_TRIALS = ("phase", "goal", "layout", "kind", "environment")


def picker_data(results: Results, most_bytes: int = MOST_BYTES) -> dict[str, Any]:
    """`runs`, `everyone` and `maze` are gzipped JSON in base 64. Beyond `most_bytes`, later walks are left out."""
    study = results.fitted.study
    tables, people = results.tables, pd.Index(study.participants)
    names = {column: study.trials[column].cat.categories.tolist() for column in _OF_TRIALS}
    fits = tables["fits.csv"]
    parameters = parameters_of(fits)
    of_people = {
        "fits": fits[["participant", "phase", "model", *parameters, "at_bound", "unidentified"]]
        .round(3)
        .assign(nll=fits["nll"].round(1), bic=fits["bic"].round(1), n_choices=fits["n_choices"]),
        "intervals": _intervals(tables).round(3),
        "problems": tables["data/quality.csv"]
        .dropna(subset="trial")[["participant", "trial", "problem", "action"]]
        .drop_duplicates(),
    }
    of_people = {name: _by_position(table, people) for name, table in of_people.items()}
    models = {phase: results.fitted.models[name] for phase, name in results.best_models.items()}
    runs: list[str] = []
    starts, size = [0], 0
    for part in study.batches(VISITS_IN_A_RUN):
        probabilities = move_probabilities(part, fits, results.config.method, models)
        run = _pack(_run(part, starts[-1], of_people) | {"surprise": _surprise(probabilities)})
        if (size := size + len(run)) > most_bytes and runs:
            break
        runs.append(run)
        starts.append(starts[-1] + len(part.participants))
    totals = _by_position(totals_by_phase(study, tables, results.best_models), people)
    return {
        "participants": study.participants,
        "groups": [
            (column, groups.reindex(people).fillna("").tolist()) for column, groups in results.groups.items()
        ],
        "group_colours": [
            (group, group_colour(position))
            for groups in list(results.groups.values())[:1]
            for position, group in enumerate(groups.unique())
        ],
        "everyone": _pack(_columns(totals.reset_index(names="position"))),
        "starts": starts,
        "runs": runs,
        "names": names,
        "maze": _pack(_maze(study, names["goal"])),
        "models": [(name, model_label(name)) for name in fits["model"].unique()],
        "best": list(results.best_models.items()),
        "parameters": [(name, parameter_symbol(name)) for name in parameters],
        "bounds": results.config.method.bounds.model_dump(),
        "marks": [(Remark.UNFINISHED.problem, "unfinished"), (Remark.OVERSHOOT.problem, "cut")],
    }


def _surprise(probabilities: np.ndarray) -> list[int]:
    """In half bits, which is all that a colour can show. A move that is not scored has -1."""
    half_bits = -2 * np.log2(np.maximum(probabilities, 2.0**-MOST_BITS))
    return np.nan_to_num(half_bits.round(), nan=-1).astype(int).tolist()


def _intervals(tables: Tables) -> pd.DataFrame:
    intervals, keys = tables["audit/intervals.csv"], ["participant", "phase"]
    intervals = intervals[[*keys, "parameter", "estimate", "low", "high"]].astype({"parameter": str})
    pooled = tables["audit/hierarchical.csv"][[*keys, *intervals["parameter"].unique()]]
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
        run[name] = {"first": (edges - edges[0]).tolist(), "columns": _columns(rows)}
    return run


def _columns(table: pd.DataFrame) -> dict:
    return table.astype(object).where(table.notna(), None).to_dict("list")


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
