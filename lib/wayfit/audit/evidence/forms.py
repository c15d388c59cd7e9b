"""The features that stand for each strategy in its test: the navigator's own, and other forms of the same idea.

A learner with another rate than the navigator's leaves a remainder that leads towards the goal, and a map would
get the credit for it. So each strategy is tested against many forms of the others.
"""

import math
from typing import Any

from wayfit.models.model import Feature
from wayfit.models.rivals.q_learning import Q_LEARNING
from wayfit.models.strategies.familiarity import LASTING_HABIT
from wayfit.models.strategies.mix import FEATURES
from wayfit.models.td import TD
from wayfit.study.maze import Maze

# Constants, in the order that they are used below.
_SARSA = [(0.15, 0.9, 1.0), (0.9, 0.0, 1.0), (0.2, 0.3, 1.0), (0.7, 0.9, 1.0), (0.5, 0.7, 0.85)]
_Q_LEARNING = [(0.15, 0.9), (0.5, 0.95), (0.4, 0.6), (0.9, 0.8)]
_HABITS = [(0.05, 0.0), (0.05, 1.0), (0.3, 1.0), (1.0, 1.0)]
_NOVELTIES = [(0.1, 0.0), (0.1, 1.0), (1.0, 1.0)]


def enters_the_goal(agent: Any, move: Any, option: Any) -> float:
    """A goal that is seen or felt from next door needs no map. Only the test has this, as it needs no experience."""
    return 1.0 if option.distance == 0 else 0.0


_OWN = FEATURES | {"sight": Feature(enters_the_goal, in_lanes=True)}
OTHER_FORMS = {
    "map": [FEATURES["map_near"], FEATURES["map_on_course"]],
    "beeline": [FEATURES["beeline"].with_parameters(fading=-math.log(0.8))],
    "model_free": [
        *(TD.with_parameters(alpha=a, lambda_=decay, discount=g, accumulates=0.0) for a, decay, g in _SARSA),
        *(Q_LEARNING.with_parameters(alpha=alpha, gamma=gamma) for alpha, gamma in _Q_LEARNING),
    ],
    "habit": [
        *(FEATURES["habit"].with_parameters(rate=rate, by_goal=by_goal) for rate, by_goal in _HABITS),
        *(LASTING_HABIT.with_parameters(by_goal=by_goal) for by_goal in (0.0, 1.0)),
    ],
    "turn_back": [],
    "heading": [],
    "novelty": [
        *(FEATURES["novelty"].with_parameters(power=power, by_trial=by) for power, by in _NOVELTIES),
        FEATURES["recency"],
    ],
    "edge": [],
    "openness": [],
    "sight": [],
}
TESTED = tuple(OTHER_FORMS)


def forms_in(maze: Maze) -> list[tuple[str, Feature]]:
    """Each feature that applies, with its strategy. A strategy's own feature is its first."""
    return [
        (strategy, feature)
        for strategy, others in OTHER_FORMS.items()
        for feature in (_OWN[strategy], *others)
        if maze.positions is not None or not feature.needs_positions
    ]
