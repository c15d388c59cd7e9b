"""Any strategies together: logit = Σ weight × feature, with each weight named after its strategy."""

from collections.abc import Collection

from wayfit.models.model import UNBOUNDED, Bias, Model
from wayfit.models.strategies import familiarity, goal, space
from wayfit.models.td import TD

PENALTY_SD = 5.0
FEATURES = {
    "map": goal.MAP,
    "map_near": goal.MAP_NEAR,
    "map_on_course": goal.MAP_ON_COURSE,
    "beeline": goal.BEELINE,
    "model_free": TD.with_parameters(alpha=0.5, lambda_=0.5),
    "habit": familiarity.HABIT,
    "turn_back": space.TURN_BACK,
    "heading": space.HEADING,
    "novelty": familiarity.NOVELTY,
    "recency": familiarity.RECENCY,
    "edge": space.EDGE,
    "openness": space.OPENNESS,
}


def mix(strategies: Collection[str]) -> Model:
    if unknown := [name for name in strategies if name not in FEATURES]:
        raise ValueError(f"There is no strategy {unknown[0]!r}. There are: {', '.join(FEATURES)}.")
    biases = {name: Bias(FEATURES[name], UNBOUNDED) for name in strategies}
    return Model(biases=biases, penalty_sd=PENALTY_SD)
