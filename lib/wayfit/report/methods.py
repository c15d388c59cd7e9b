"""The Methods: paragraphs that follow the config, the stages' own, and the works that they cite."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from wayfit.config.method import Method
from wayfit.config.observer import Observer
from wayfit.config.relearning import Relearning
from wayfit.models.names import PAPER_MODELS
from wayfit.report.outline import Section
from wayfit.report.results import Results
from wayfit.report.study_text import study_methods
from wayfit.report.terms import Term
from wayfit.running import installation
from wayfit.words.labels import model_label, parameter_symbol
from wayfit.words.numbers import counted, joined
from wayfit.words.passage import Passage

_CARRY = {
    "replay": "Values were carried into later phases by replaying the earlier trials with the candidate parameters.",
    "fitted": "A later phase started from the values left by the same model's best fit to the earlier one.",
    "reset": "Values were reset to zero at the start of each phase.",
}
_ANALYSES = {
    "Behaviour and strategies": ("behaviour", "evidence", "prediction"),
    "Population model": ("convergence", "models"),
}
# By how the text cites them.
_REFERENCES = {
    "He et al.": "He, Liu, Eschapasse, Beveridge and Brown (2022). A comparison of reinforcement learning models "
    "of human spatial navigation. Scientific Reports, 12, 13923. doi:10.1038/s41598-022-18245-1",
    "Ma (2019)": "Ma (2019). Bayesian decision models: a primer. Neuron, 104, 164. doi:10.1016/j.neuron.2019.09.037",
    "Mölder et al.": "Mölder et al. (2021). Sustainable data analysis with Snakemake. F1000Research, 10, 33. "
    "doi:10.12688/f1000research.29032.2",
    "Rigoux et al.": "Rigoux, Stephan, Friston and Daunizeau (2014). Bayesian model selection for group studies, "
    "revisited. NeuroImage, 84, 971–985. doi:10.1016/j.neuroimage.2013.08.065",
    "Seabold": "Seabold and Perktold (2010). statsmodels: econometric and statistical modeling with Python. "
    "Proceedings of the 9th Python in Science Conference.",
    "Smirnitskaya": "Smirnitskaya, I. A. Схема участия цингулярной коры, базолатеральной миндалины и гиппокампа в "
    "переобучении [On the part of the cingulate cortex, basolateral amygdala and hippocampus in relearning].",
}


class Methods(NamedTuple):
    main: dict[str, str]
    further: dict[str, str]
    """Both are paragraphs by their heading. These are folded away."""
    references: list[str]


def methods_of(results: Results, passages: Sequence[Passage], terms: Sequence[Term]) -> Methods:
    config = results.config
    main, further = {}, {}
    if config.data:
        main = study_methods(results) | {
            "Models": _models(results, terms),
            "Fitting": _fitting(config.method, len(results.fitted.study.phases)),
            **{heading: _given(passages, topics) for heading, topics in _ANALYSES.items()},
        }
        elsewhere = {*chain(*_ANALYSES.values()), *Section.paper.titles, *Section.companions.titles}
        further = {
            "Strategies": _strategies(results, terms),
            "Checks": _given(
                passages, [passage.topic for passage in passages if passage.topic not in elsewhere]
            ),
            "The paper's tests": _papers_tests(results, passages),
        }
    companions = further if config.data else main
    if config.relearning:
        companions["Relearning"] = (
            f"{_relearning(config.relearning, config.seed)} {_given(passages, ['relearning'])}"
        )
    if config.observer:
        companions["Observer"] = f"{_observer(config.observer, config.seed)} {_given(passages, ['observer'])}"
    main["Software"] = (
        f"The analysis was run with wayfit {installation.version()} on Snakemake (Mölder et al., 2021), with "
        "statsmodels (Seabold and Perktold, 2010)."
    )
    text = " ".join([*main.values(), *further.values()])
    return Methods(main, further, [work for citation, work in _REFERENCES.items() if citation in text])


def _given(passages: Sequence[Passage], topics: Iterable[str]) -> str:
    """What the stages say of their own methods, once each."""
    said = (passage.methods for topic in topics for passage in passages if passage.topic == topic)
    return " ".join(dict.fromkeys(filter(None, said)))


def _models(results: Results, terms: Sequence[Term]) -> str:
    method = results.config.method
    discount = "no discount" if method.td_discount == 1 else f"a discount of {method.td_discount:g}"
    policy = (
        "a greedy policy" if method.map_theta is None else f"a softmax policy at θ = {method.map_theta:g}"
    )
    definitions = {term.name: term.definition for term in terms if term.kind == "Models"}
    rivals = [
        model_label(name) for name in results.tables["fits.csv"]["model"].unique() if name not in PAPER_MODELS
    ]
    further = joined(f"{label} ({definitions[label]})" for label in rivals)
    return (
        "Following He et al. (2022), each choice of a door was a softmax over the doors' values, with inverse "
        "temperature θ. Model-free values were learned by SARSA along the observed path, with learning rate α and "
        f"{discount}, as TD(0), TD(λ) with trace decay λ, or TD(1) with {method.td1_traces} traces. Model-based "
        f"values came from a perfect map, with discount γ = {method.gamma:g} and {policy}. The hybrid gave them the "
        "weight ω, and 1 − ω to the values of the TD model with the lowest summed BIC, which was "
        f"{model_label(results.fitted.td_model)}."
    ) + (f" Also fitted: {further}." if rivals else "")


def _strategies(results: Results, terms: Sequence[Term]) -> str:
    strategies = [f"{term.name.lower()} ({term.definition})" for term in terms if term.kind == "Strategies"]
    penalties = {model.penalty_sd for model in results.fitted.models.values() if model.is_penalised}
    if not penalties:
        return ""
    return (
        f"The strategies were {joined(strategies)}. A model that mixes them chose by a softmax over their weighted "
        f"sum, and its weights were fitted under a normal penalty with an SD of {min(penalties):g}."
    )


def _fitting(method: Method, n_phases: int) -> str:
    bounds = joined(
        f"{parameter_symbol(name)} " + (f"fixed at {low:g}" if low == high else f"in [{low:g}, {high:g}]")
        for name, (low, high) in method.bounds.model_dump().items()
    )
    carried = f"{_CARRY[method.carry]} " if n_phases > 1 else ""
    return (
        "The paper's five models were fitted to each participant and phase by maximum likelihood, "
        f"with {bounds}. Only moves out of rooms with two or more open doors were scored. "
        f"{carried}BIC was k ln(n) + 2 NLL, with n the number of {method.bic_n}."
    )


def _papers_tests(results: Results, passages: Sequence[Passage]) -> str:
    settings = results.config.statistics
    roles = {"Fixed": settings.fixed_phase, "Random": settings.random_phase}
    played = [f"The phase {phase} played the paper's {role} phase." for role, phase in roles.items() if phase]
    return " ".join(
        [
            _given(passages, Section.paper.titles),
            *played,
            "Protected exceedance follows Rigoux et al. (2014).",
        ]
    )


def _relearning(settings: Relearning, seed: int) -> str:
    circuit, experiment, reset, task = (
        settings.circuit,
        settings.experiment,
        settings.reset,
        settings.simulation,
    )
    simulated = (
        f"The two-choice data are simulated: {counted(task.participants, 'participant')} with "
        f"{counted(task.trials, 'trial')} each, a reversal every {task.reversal_every}, and a reward probability of "
        f"{task.reward_probability:g}. "
    )
    return (
        f"Smirnitskaya's circuit was run in groups of {experiment.animals:,} simulated animals (seed {seed}), for "
        f"{counted(experiment.training_trials, 'trial')} before the task changed and {experiment.test_trials:,} after. "
        f"The learning rate was {circuit.alpha:g}, and {circuit.alpha_reset:g} for "
        f"{counted(reset.trials, 'trial')} once "
        f"a prediction of at least {reset.learned:g} of a full reward fell short by more than {reset.shortfall:g} of "
        f"itself. Choices were a softmax at {circuit.beta:g}, and a task counted as learned from the start of a run "
        f"of {experiment.criterion} correct choices. "
        f"{'' if settings.data else simulated}The three learners have a constant rate, a rate switched by that "
        "reset, and a rate that follows surprise (Pearce–Hall)."
    )


def _observer(settings: Observer, seed: int) -> str:
    world = settings.simulation
    simulated = (
        f"The data are simulated (seed {seed}): {counted(world.participants, 'listener')} with "
        f"{counted(world.trials, 'trial')} each, under the {world.prior} prior and the "
        f"{world.cost.replace('_', '-')} cost. "
    )
    span = (
        "from {:g} to {:g}".format(*settings.response_range)
        if settings.response_range
        else "over the observed range"
    )
    return (
        f"{'' if settings.data else simulated}Following Ma (2019), the four observers have no prior, the true "
        f"prior of the stimuli, a prior of their own, or a free gain. Each has lapses, uniform {span}."
    )
