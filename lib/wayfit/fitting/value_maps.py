"""One participant's value of every door, for the paper's Figure 2."""

from dataclasses import replace

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.replay import replay
from wayfit.models.model import Model
from wayfit.study.study import KINDS, Study


def typical_participant(fits: pd.DataFrame) -> str:
    """Among those with the most phases and identified fits, the one whose mean ω is the median."""
    hybrid = fits[fits["model"] == "hybrid"]
    identified = ~hybrid["unidentified"].astype(object).fillna("").astype(str).str.contains("omega")
    people = hybrid.assign(score=1 + identified).groupby("participant").agg({"score": "sum", "omega": "mean"})
    candidates = people.loc[people["score"] == people["score"].max(), "omega"].sort_values(kind="stable")
    return candidates.index[(len(candidates) - 1) // 2]


def value_maps(study: Study, method: Method, hybrid: Model, fits: pd.DataFrame) -> pd.DataFrame:
    """Q_MF and Q_MB at the end of each phase, for the goal that the typical participant sought most."""
    name = typical_participant(fits)
    position = study.participants.index(name)
    person = study.part(position, position + 1)
    own = fits[(fits["model"] == "hybrid") & (fits["participant"] == name)]
    sought = person.trials[person.scored_trials]
    maze, tables = study.maze, []
    for phase in [phase for phase in study.phases if phase in set(own["phase"])]:
        in_phase = sought[sought["phase"] == phase]
        # The goal found in most phases comes first, so that the panels can be compared.
        counts = (
            sought[sought["goal"].isin(in_phase["goal"])]
            .groupby("goal", observed=True)["phase"]
            .agg(["nunique", "size"])
        )
        goal = counts.sort_values(["nunique", "size"], ascending=False, kind="stable").index[0]
        trial = in_phase[in_phase["goal"] == goal].iloc[-1]
        choices = find_choices(_with_survey(person, in_phase.index[-1] + 1, trial), method)
        values = replay(hybrid, choices, choices.table[["phase"]].merge(own, how="left", on="phase")).values
        first = choices.walks.moves["first_option"][choices.walks.first_move[in_phase.index[-1] + 1]]
        doors = choices.walks.options["door"][first : len(values)]
        for column, kind in enumerate(("model_free", "model_based")):
            labels = {
                "participant": name,
                "phase": phase,
                "goal": goal,
                "layout": trial["layout"],
                "values": kind,
            }
            rooms = {"from": maze.rooms[maze.door_from[doors]], "to": maze.rooms[maze.door_to[doors]]}
            tables.append(pd.DataFrame({**labels, **rooms, "value": values[first:, column]}))
    return pd.concat(tables, ignore_index=True)


def _with_survey(person: Study, n_trials: int, like: pd.Series) -> Study:
    """The first trials, then a one-move probe from every room. Those show the values, and cannot change them."""
    maze = person.maze
    doors = np.flatnonzero(maze.is_open[maze.layouts.get_loc(like["layout"])])
    doors = doors[np.unique(maze.door_from[doors], return_index=True)[1]]
    probes = person.trials.loc[[like.name] * len(doors)].assign(
        kind=pd.Categorical(["probe"] * len(doors), KINDS), n_visits=2
    )
    steps = np.column_stack([maze.door_from[doors], maze.door_to[doors]]).ravel()
    return replace(
        person,
        trials=pd.concat([person.trials[:n_trials], probes], ignore_index=True),
        visits=np.concatenate([person.visits[: person.first_visit[n_trials]], steps]),
        guessed=np.zeros(0, bool),
    )
