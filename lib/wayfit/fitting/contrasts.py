"""Features that have no free parameter, as a design matrix for `fitting.logit`."""

from collections.abc import Sequence

import numpy as np

from wayfit.compiled.cache import lean_kernel
from wayfit.fitting.choices import Choices
from wayfit.fitting.logit import Contrasts, in_blocks
from wayfit.models.learner import CONTRAST, Learners, Tape, forget, prepare, run_pass
from wayfit.models.model import Feature, Model


def contrasts_of(features: Sequence[Feature], choices: Choices) -> Contrasts:
    """A column for each feature. The choices are in the order of `scored_moves`."""
    problems, walks, owner = choices.problems, choices.walks, choices.tape.owner
    width = in_blocks(np.zeros((0, len(features)))).shape[1]
    contrasts = Contrasts(
        np.zeros((problems.rejected.sum(), width)), problems.rejected, problems.first_choice
    )
    if not len(problems.rejected):
        return contrasts
    # With nothing to fit inside a feature, one pass serves all the phases that learn from the same start.
    start, first, pass_of_problem = np.unique(
        problems.first_move[problems.first_carried], return_index=True, return_inverse=True
    )
    stop, first_row = np.maximum.reduceat(problems.last_move, first), contrasts.first_row
    offset = first_row[:-1] - first_row[first][pass_of_problem]
    tape = choices.tape._replace(
        owner=np.where(owner < 0, owner, pass_of_problem[owner]), row=choices.tape.row + offset[owner]
    )
    rows = np.append(first_row[first], first_row[-1])
    for column, feature in enumerate(features):
        learners = prepare(
            Model((feature,)), walks.graph, walks.n_cells, choices.study.n_environments, np.diff(rows).max()
        )
        _fill_column(learners, tape, problems.participant[first], start, stop, rows, contrasts.rows, column)
    return contrasts


def scored_moves(choices: Choices) -> np.ndarray:
    """For each scored choice, its position in `walks.moves`."""
    scored = np.flatnonzero(choices.tape.owner >= 0)
    return scored[np.lexsort((choices.tape.row[scored], choices.tape.owner[scored]))]


@lean_kernel
def _fill_column(
    learners: Learners,
    tape: Tape,
    participant: np.ndarray,
    start: np.ndarray,
    stop: np.ndarray,
    first_row: np.ndarray,
    table: np.ndarray,
    column: int,
) -> None:
    only = np.int64(0)
    for number, who in enumerate(participant):
        forget(learners, only, who)
        run_pass(
            learners.address[only],
            (learners, tape, only, who, number, start[number], stop[number], 1, CONTRAST),
        )
        for row in range(first_row[number + 1] - first_row[number]):
            table[first_row[number] + row, column] = learners.out[only, row, 0]
