"""The Methods: paragraphs that follow the config, the stages' own, and the works that they cite."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import NamedTuple

from wayfit.config.method import Method
from wayfit.config.observer import Observer
from wayfit.config.relearning import Relearning
from wayfit.models.names import PAPER_MODELS
from wayfit.report.outline import Section
from wayfit.report.results import Results
from wayfit.report.study_text import study_methods
from wayfit.report.terms import Term
from wayfit.words.labels import model_label, parameter_symbol
from wayfit.words.numbers import counted, joined
from wayfit.words.passage import Passage

_CARRY = {
    "replay": "Values were carried into later phases by replaying the earlier trials with the candidate parameters.",
    "fitted": "A later phase started from the values left by the same model's best fit to the earlier one.",
    "reset": "Values were reset to zero at the start of each phase.",
}
_COMPARED = (
    "The models were fitted to each participant by maximum likelihood, and compared by summed BIC, paired "
    "t-tests and random-effects model selection (Rigoux et al., 2014)."
)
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
            "Fitting": _fitting(config.method),
            "Analysis": _given(passages, Section.results),
        }
        further = {
            "Checks": _given(passages, Section.trust),
            "The paper's tests": _papers_tests(results),
        }
    companions = further if config.data else main
    if config.relearning:
        companions["Relearning"] = _relearning(config.relearning, config.seed)
    if config.observer:
        companions["Observer"] = _observer(config.observer, config.seed)
    main["Software"] = (
        f"The analysis was run with wayfit {version('wayfit')} on Snakemake (Mölder et al., 2021), with "
        "statsmodels (Seabold and Perktold, 2010)."
    )
    text = " ".join([*main.values(), *further.values()])
    return Methods(main, further, [work for citation, work in _REFERENCES.items() if citation in text])


def _given(passages: Sequence[Passage], section: Section) -> str:
    """What the stages say of their own methods, once each."""
    places = {topic: place for place in Section for topic in place.titles}
    own = [passage for passage in passages if places.get(passage.topic, Section.trust) is section]
    return " ".join(dict.fromkeys(passage.methods for passage in own if passage.methods))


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


def _fitting(method: Method) -> str:
    bounds = joined(
        f"{parameter_symbol(name)} " + (f"fixed at {low:g}" if low == high else f"in [{low:g}, {high:g}]")
        for name, (low, high) in method.bounds.model_dump().items()
    )
    return (
        "The paper's five models were fitted to each participant and phase by maximum likelihood, "
        f"with {bounds}. Only moves out of rooms with two or more open doors were scored. "
        f"{_CARRY[method.carry]} BIC was k ln(n) + 2 NLL, with n the number of {method.bic_n}."
    )


def _papers_tests(results: Results) -> str:
    settings = results.config.statistics
    sentences = [
        "In each phase, BIC was compared by repeated-measures ANOVAs (partial η²) and paired t-tests (Cohen's dz). "
        "The hybrid's ω and θ were compared between phases by paired t-tests, and ω was correlated with θ and with "
        "excessive distance (Pearson's r). Tests were two-sided, and verdicts use the uncorrected p < .05."
    ]
    for role, phase in (("Fixed", settings.fixed_phase), ("Random", settings.random_phase)):
        sentences += [f"The phase {phase} played the paper's {role} phase."] if phase is not None else []
    if settings.groups:
        sentences.append(
            f"Groups ({joined(settings.groups)}) were compared by ANOVAs and Welch's t-tests, with Holm's correction."
        )
    if settings.covariates:
        sentences.append(
            f"Covariates ({joined(settings.covariates)}) were tested by Pearson's r, with Holm's correction."
        )
    return " ".join(sentences)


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
        f"reset, and a rate that follows surprise (Pearce–Hall). {_COMPARED} Recovery used "
        f"{settings.recovery:,} simulated participants of each model."
    )


def _observer(settings: Observer, seed: int) -> str:
    world = settings.simulation
    simulated = (
        f"The data are simulated: {counted(world.participants, 'listener')} with {counted(world.trials, 'trial')} "
        f"each, under the {world.prior} prior and the {world.cost.replace('_', '-')} cost. "
    )
    span = (
        "from {:g} to {:g}".format(*settings.response_range)
        if settings.response_range
        else "over the observed range"
    )
    return (
        f"{'' if settings.data else simulated}Following Ma (2019), the four observers have no prior, the true prior of the stimuli, a "
        f"prior of their own, or a free gain. Each has lapses, uniform {span}. {_COMPARED} Recovery used "
        f"{settings.recovery:,} simulated listeners of each model (seed {seed})."
    )
