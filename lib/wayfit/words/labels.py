"""What readers call each model, parameter and strategy, and what it means.

A name that is not listed here still works: it is shown as typed, and a model is defined by its file's docstring.
"""

import ast
from pathlib import Path
from typing import NamedTuple

from wayfit.models.names import RIVALS


class Term(NamedTuple):
    label: str
    definition: str
    """Completes "<label>: ...", with no capital and no full stop."""
    symbol: str = ""


MODELS = {
    "td0": Term("TD(0)", "learns each door's value from reward, one step back at a time, with no map"),
    "td1": Term(
        "TD(1)", "learns each door's value from reward, crediting the whole route alike, with no map"
    ),
    "td_lambda": Term(
        "TD(λ)", "learns each door's value from reward, crediting recent doors the most, with no map"
    ),
    "model_free": Term("Model-free", "whichever of the three TD models has the lowest summed BIC"),
    "model_based": Term("Model-based", "plans the shortest route on a perfect map, and learns nothing"),
    "hybrid": Term("Hybrid", "mixes the map's values, with weight ω, and those of the selected TD model"),
    "hybrid_forward": Term("Hybrid + forward", "the hybrid, with a cost κ for turning straight back"),
    "hybrid_discount": Term(
        "Hybrid + free γ", "the hybrid, with the map's discount γ fitted and a wider bound on θ"
    ),
    "learned_map": Term("Learned map", "plans on the doors seen so far, and may forget them"),
    "successor": Term("Successor", "learns which rooms tend to follow which, and heads where the goal does"),
    "q_learning": Term("Q-learning", "learns each door's value from the best door behind it, with no map"),
    "td_switched": Term("Switched TD", "TD(λ), learning faster once a well-learned prediction fails"),
    "navigator": Term("Navigator", "weighs every strategy that applies, each with a weight of its own"),
    "explorer": Term("Explorer", "weighs only the strategies that know nothing about any goal"),
    "random": Term("Chance", "takes every open door equally often"),
    "constant": Term("Constant", "moves the chosen option's value towards each reward at one rate"),
    "switched": Term("Switched", "learns at a second rate once a well-learned prediction fails"),
    "pearce_hall": Term("Pearce-Hall", "learns at a rate that follows recent surprise"),
    "no_prior": Term("No prior", "reports the noisy measurement as it is"),
    "true_prior": Term("True prior", "shrinks the measurement towards the true spread of the stimuli"),
    "own_prior": Term("Own prior", "shrinks the measurement towards a belief of the listener's own"),
    "gain": Term("Gain", "responds along any straight line, with noise"),
}
STRATEGIES = {
    "map": Term("Map", "taking a door that is a step nearer the goal on the shortest path"),
    "map_near": Term("Map near the goal", "following the map more closely the nearer the goal is"),
    "map_on_course": Term("Map while on course", "following the map more closely after having just done so"),
    "beeline": Term("Beeline", "taking a door that is nearer the goal as the crow flies"),
    "model_free": Term("Learned values", "taking a door that has led to reward before"),
    "habit": Term("Habit", "taking the door taken here before, rewarded or not"),
    "turn_back": Term("Not turning back", "avoiding the door back to the room just left"),
    "heading": Term("Heading", "carrying on in the same direction"),
    "novelty": Term("Novelty", "going to rooms that have been visited less"),
    "recency": Term("Moving on", "avoiding the rooms just passed through in this trial"),
    "edge": Term("Edge", "keeping to the edge of the maze"),
    "sight": Term("Goal next door", "stepping into the goal from a room beside it"),
    "openness": Term("Openness", "going to rooms with many ways on"),
}
PARAMETERS = {
    "alpha": Term("Learning rate", "how far one surprise moves a learned value, from 0 to 1", "α"),
    "theta": Term("Inverse temperature", "how consistently the door of highest value is taken", "θ"),
    "lambda": Term("Trace decay", "how far back along the route a reward is credited, from 0 to 1", "λ"),
    "omega": Term("Model-based weight", "the map's share of a door's value, from 0 to 1", "ω"),
    "map_weight": Term("Weight of the map", "how strongly the map's values drive a choice", "θω"),
    "learned_weight": Term(
        "Weight of learned values", "how strongly the learned values drive a choice", "θ(1 − ω)"
    ),
    "goal_pull": Term(
        "Goal's pull", "how strongly the map and the beeline together draw a walker to the goal"
    ),
    "kappa": Term("Cost of turning back", "how strongly the door back to the last room is avoided", "κ"),
    "gamma": Term("Discount", "the share of the goal's value that is kept with each further move", "γ"),
    "boost": Term("Boost in a reset", "how much of the way to 1 the learning rate rises in a reset"),
    "forgetting": Term("Forgetting", "the share of belief in a door that is lost between trials"),
    "excessive_distance": Term(
        "Excessive distance", "the moves beyond the shortest route, as a share of that route"
    ),
    "efficiency": Term(
        "Path efficiency", "the shortest route over the moves taken, or 0 if the goal is missed"
    ),
    "alpha_reset": Term("Learning rate in a", "the rate once a well-learned prediction fails", "reset α"),
    "eta": Term("Weight of surprise", "how quickly the learning rate follows recent surprise", "η"),
    "beta": Term("Inverse temperature", "how consistently the option of higher value is chosen", "β"),
    "sigma": Term("Sensory noise", "the standard deviation of a measurement", "σ"),
    "mu": Term("Prior's mean", "where the listener expects a stimulus", "μ"),
    "sigma_s": Term("Prior's width", "how widely the listener expects stimuli to be spread", "σₛ"),
    "gain": Term("Gain", "the slope of response against stimulus", "g"),
    "offset": Term("Offset", "the response to a stimulus at 0", "b"),
    "tau": Term("Response noise", "the standard deviation of responses around their line", "τ"),
    "lapse": Term("Lapse rate", "the share of responses that are given at random"),
}
# The relearning study's tasks, and its circuit's conditions.
TASKS = {"reversal": "Go/no-go reversal", "delays": "Swapped delays", "avoidance": "One punishment"}
CONDITIONS = {
    "intact": "Intact",
    "no_sign_change": "No change of sign",
    "constant_low": "Constant α, low",
    "constant_high": "Constant α, high",
    "constant_tuned": "Constant α, tuned",
    "hippocampus_ofc": "1 Hippocampus–OFC",
    "hippocampus_acc": "2 Hippocampus–ACC",
    "acc_bla": "3 ACC–BLA",
    "bla_ofc": "4 BLA–OFC",
    "acc_dlpfc": "5 ACC–prefrontal",
    "dopamine": "6 Dopamine",
    "acc": "All of ACC",
    "hippocampus_bla": "Hippocampus–BLA",
    "noradrenaline": "Noradrenaline",
    "ofc": "OFC",
}
_RIVALS = Path(__file__).parents[1] / "models" / "rivals"


def model_label(name: str) -> str:
    if name in MODELS:
        return MODELS[name].label
    if strategies := _mixed(name):
        return " + ".join(map(strategy_label, strategies))
    return name.replace("_", " ").capitalize() if name in RIVALS else name


def model_definition(name: str, file: Path | None = None) -> str:
    """`file` is that of a user's model. Without a docstring there is no definition, and this is empty."""
    if name in MODELS:
        return MODELS[name].definition
    if strategies := _mixed(name):
        return f"weighs {'; '.join(map(strategy_definition, strategies))}"
    file = file or _RIVALS / f"{name}.py"
    docstring = ast.get_docstring(ast.parse(file.read_bytes())) if file.is_file() else None
    return " ".join((docstring or "").split("\n\n")[0].split()).removesuffix(".")


def strategy_label(name: str) -> str:
    return STRATEGIES[name].label if name in STRATEGIES else name


def strategy_definition(name: str) -> str:
    return STRATEGIES[name].definition if name in STRATEGIES else ""


def parameter_label(name: str) -> str:
    """For an axis: "Learning rate α"."""
    term = _parameter(name)
    return f"{term.label} {term.symbol}".strip()


def parameter_symbol(name: str) -> str:
    """For the middle of a sentence: "α", or "excessive distance" where there is no symbol."""
    term = _parameter(name)
    return term.symbol or (term.label.lower() if term.definition else name)


def parameter_definition(name: str) -> str:
    return _parameter(name).definition


def _mixed(name: str) -> list[str]:
    """The strategies in a model that the config mixes, such as map+habit."""
    return name.split("+") if set(name.split("+")) <= STRATEGIES.keys() else []


def _parameter(name: str) -> Term:
    """A strategy's weight has the strategy's name."""
    if name in STRATEGIES:
        label, definition, _ = STRATEGIES[name]
        return Term(f"Weight of {label.lower()}", f"the pull towards {definition}")
    return PARAMETERS.get(name, Term(name, ""))
