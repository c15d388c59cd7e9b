"""What is to be fitted: one problem for each participant and phase, with the choices that it scores."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from wayfit.compiled.lanes import LANES
from wayfit.config.method import Method
from wayfit.errors import InputError
from wayfit.models.learner import Tape
from wayfit.models.moves import Walks, encode
from wayfit.study.study import Study


class Problems(NamedTuple):
    """A participant's problems are together, in the order walked."""

    participant: np.ndarray
    first_move: np.ndarray
    last_move: np.ndarray
    """The learner runs over these moves with the candidate parameters."""
    first_carried: np.ndarray
    """Before that, it runs over the problems from this one on, with the parameters fitted to them."""
    first_choice: np.ndarray
    rejected: np.ndarray
    """For each scored choice, how many doors were not taken."""


@dataclass(frozen=True, eq=False)
class Choices:
    study: Study
    walks: Walks
    tape: Tape
    problems: Problems
    problem_of_trial: np.ndarray
    """-1 in a phase with nothing to score."""
    most_repeats: np.ndarray
    """By problem: how often one door was taken in one trial, at most, up to the end of the phase."""
    table: pd.DataFrame
    """For each problem: participant, phase, n_choices, n_trials and chance_nll."""

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        """`table` as arrays, which are far quicker to get at."""
        return {str(name): column.to_numpy() for name, column in self.table.items()}


def find_choices(
    study: Study, method: Method, scored: np.ndarray | None = None, walks: Walks | None = None
) -> Choices:
    """`scored` can leave trials out of the likelihood, though they still teach. `walks` saves encoding again."""
    walks = walks or encode(study, method)
    trials, moves = study.trials, walks.moves
    participant = np.repeat(np.arange(len(walks.n_cells)), np.diff(study.first_trial))
    phase = trials["phase"].array.codes
    block, _ = pd.factorize(participant * len(study.phases) + phase)
    if method.carry != "replay" and (returns := np.flatnonzero(np.diff(block) < 0)).size:
        example = trials.iloc[returns[0] + 1]
        raise InputError(
            f"`method.carry: {method.carry}` needs phases that follow one another, but here they interleave: "
            f"{example.participant} returns to phase {example.phase} in trial {example.trial}. Use `replay`."
        )

    counts = study.scored_trials if scored is None else study.scored_trials & scored
    trial, n_options = moves["trial"].copy(), moves["n_options"].astype(np.int64)
    is_choice = counts[trial] & (n_options > 1)
    if study.guessed.any():
        is_choice &= ~study.guessed[study.first_visit[trial] + moves["step"] + 1]
    chosen = np.flatnonzero(is_choice)
    n_blocks = block.max(initial=-1) + 1
    fitted = np.flatnonzero(np.bincount(block[trial[chosen]], minlength=n_blocks))
    problem_of_trial = pd.Index(fitted).get_indexer(block)
    # Choices among equally many doors go together, which lets the processor predict the inner loop.
    key = problem_of_trial[trial[chosen]] * (n_options.max(initial=0) + 1) + n_options[chosen]
    chosen = chosen[np.argsort(key, kind="stable")]
    problem, rejected = problem_of_trial[trial[chosen]], n_options[chosen] - 1
    first_choice = np.searchsorted(problem, np.arange(len(fitted) + 1))
    first_row = np.cumsum(rejected) - rejected
    owner, row = np.full(len(moves), -1), np.zeros(len(moves), np.int64)
    owner[chosen], row[chosen] = problem, first_row - first_row[first_choice[problem]]

    opening = np.unique(block, return_index=True)[1][fitted]
    closing = len(block) - np.unique(block[::-1], return_index=True)[1][fitted]
    who, last_move, itself = participant[opening], walks.first_move[closing], np.arange(len(fitted))
    first_move, first_carried = walks.first_move[study.first_trial[who]], itself
    if method.carry == "reset":
        first_move = walks.first_move[opening]
    elif method.carry == "fitted":
        first_carried = np.searchsorted(who, who)
        first_move = np.where(first_carried == itself, first_move, np.roll(last_move, 1))

    ceiling = participant * (len(moves) + 1)  # keeps one participant's maximum from the next
    most_repeats = np.maximum.accumulate(walks.most_repeats + ceiling)[closing - 1] - ceiling[closing - 1]
    has_choice = np.bincount(trial[chosen], minlength=len(trials)) > 0
    table = pd.DataFrame(
        {
            "participant": _names(trials["participant"], opening),
            "phase": _names(trials["phase"], opening),
            "n_choices": np.diff(first_choice),
            "n_trials": np.bincount(problem_of_trial[has_choice], minlength=len(fitted)),
            "chance_nll": np.bincount(problem, np.log1p(rejected), minlength=len(fitted)),
        }
    )
    tape = Tape(walks.graph, moves, walks.options, owner, row, np.zeros((0, LANES)))
    return Choices(
        study,
        walks,
        tape,
        Problems(who, first_move, last_move, first_carried, first_choice, rejected),
        problem_of_trial,
        most_repeats,
        table,
    )


def _names(column: pd.Series, rows: np.ndarray) -> pd.Index:
    return column.array.categories.astype(str).take(column.array.codes[rows])
