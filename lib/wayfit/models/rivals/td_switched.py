"""TD(λ) with the relearning study's reset: once a well-learned prediction fails, α rises until the trial ends.

In a full reset the rate is α + boost (1 - α), so a boost of 0 is `td_lambda`. The reset's two thresholds are
ramps here. As steps, they would put thousands of jumps in a long walk's likelihood, and hide its optimum.
"""

from dataclasses import replace
from typing import Any

from wayfit.compiled.cache import inline
from wayfit.config.relearning import Reset
from wayfit.models import td, traces
from wayfit.models.model import Model
from wayfit.models.moves import NONE
from wayfit.models.paper import Paper

LEARNED, SHORTFALL = Reset().learned, Reset().shortfall
RAMP_WIDTH = 0.5

_learn_by_td, _memory_of_traces = inline(td.learn), inline(traces.memory_for)

# memory: TD's, and then how full the reset is, from 0 to 1.


@inline
def _passes(value: Any, threshold: float) -> Any:
    """A smooth step from 0 to 1, centred on the threshold."""
    x = min(max((value - threshold) / RAMP_WIDTH + 0.5, 0.0), 1.0)
    return x * x * (3.0 - 2.0 * x)


def learn(
    agent: Any, move: Any, alpha: Any, lambda_: Any, boost: Any, discount: Any, accumulates: Any
) -> None:
    memory, reset = agent.memory, _memory_of_traces(agent.sizes)
    if move.previous_cell == NONE:
        memory[reset] = 0.0
    else:
        prediction = traces.q(agent, move.previous_cell)
        shortfall = 1.0 - discount * traces.q(agent, move.cell) / max(prediction, 1e-9)
        failure = _passes(prediction, LEARNED) * _passes(shortfall, SHORTFALL)
        memory[reset] += failure * (1.0 - memory[reset])
    _learn_by_td(agent, move, alpha + memory[reset] * boost * (1.0 - alpha), lambda_, discount, accumulates)


def declare(paper: Paper) -> Model:
    feature = replace(
        paper.td_lambda.values[0].with_parameters(boost=(0.0, 1.0)),
        learn=learn,
        memory=lambda sizes: td.TD.memory(sizes) + 1,
        nodes={"alpha": 24, "lambda": 12, "boost": 8},
    )
    return paper.model(feature, nests={"td_lambda": {"boost": 0.0}})
