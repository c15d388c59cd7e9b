"""Methods paragraphs that follow the config."""

from wayfit.config.method import Method
from wayfit.config.observer import Observer
from wayfit.config.relearning import Relearning
from wayfit.config.schema import Config
from wayfit.config.simulation import Normal, Simulation
from wayfit.models.names import model_name
from wayfit.stats.wording import counted, listed, model_label, parameter_symbol

_CARRY = {
    "replay": "Values were carried into later phases by replaying the earlier trials with the candidate parameters.",
    "fitted": "A later phase started from the values left by the same model's best fit to the earlier one.",
    "reset": "Values were reset to zero at the start of each phase.",
}
_COMPARED = (
    "The models were fitted to each participant by maximum likelihood, and compared by summed BIC, paired "
    "t-tests and random-effects model selection."
)


def navigation_methods(config: Config, td_model: str) -> list[str]:
    simulation = [_simulation(config.simulation, config.seed)] if config.simulation else []
    return [
        *simulation,
        _models(config, td_model),
        _fitting(config.method),
        _statistics(config),
        _audit(config),
    ]


def _normals(parameters: dict[str, Normal]) -> str:
    return listed(
        f"{parameter_symbol(name)} ({drawn.mean:g}, {drawn.sd:g})" for name, drawn in parameters.items()
    )


def _simulation(simulation: Simulation, seed: int) -> str:
    blocks = listed(f"{phase.name} ({counted(phase.trials, 'trial')})" for phase in simulation.phases)
    drawn = [f"{_normals(simulation.parameters)} throughout"] if simulation.parameters else []
    for phase in simulation.phases:
        link = phase.omega_theta_correlation
        correlated = f", with ω and θ correlated at {link:g}".replace("-", "−") if link else ""
        drawn += [f"{_normals(phase.parameters)} in {phase.name}{correlated}"] if phase.parameters else []
    for name, group in simulation.groups.items():
        shifts = listed(f"{parameter_symbol(key)} by {shift:+g}" for key, shift in group.shift.items())
        drawn += [f"the group {name} shifts {shifts}"] if shifts else []
    return (
        f"The data are simulated (seed {seed}). {counted(simulation.participants, 'agent')} of the "
        f"{model_label(model_name(simulation.model))} model walked {blocks}, and gave up a trial after "
        f"{counted(simulation.max_moves, 'move')}. Parameters were drawn from normal distributions (mean, SD) cut "
        f"at the bounds: {'; '.join(drawn) or 'none was needed'}."
    )


def _models(config: Config, td_model: str) -> str:
    method = config.method
    discount = "no discount" if method.td_discount == 1 else f"a discount of {method.td_discount:g}"
    policy = (
        "a greedy policy" if method.map_theta is None else f"a softmax policy at θ = {method.map_theta:g}"
    )
    rivals = listed(model_label(model_name(entry)) for entry in config.extra_models)
    return (
        "Following He et al. (2022), each choice of a door was a softmax over the doors' values, with inverse "
        "temperature θ. Model-free values were learned by SARSA along the observed path, with learning rate α and "
        f"{discount}, as TD(0), TD(λ) or TD(1), the last with {method.td1_traces} traces. Model-based values came "
        f"from a perfect map, with γ = {method.gamma:g} and {policy}. The hybrid gave them the weight ω, and 1 − ω "
        f"to the values of the TD model with the lowest summed BIC, which was {model_label(td_model)}."
    ) + (
        f" These rivals were also fitted, and entered neither that selection nor the ANOVAs: {rivals}."
        if rivals
        else ""
    )


def _fitting(method: Method) -> str:
    bounds = listed(
        f"{parameter_symbol(name)} " + (f"fixed at {low:g}" if low == high else f"in [{low:g}, {high:g}]")
        for name, (low, high) in method.bounds.model_dump().items()
    )
    return (
        "Each model was fitted to each participant and phase by maximum likelihood, with the paper's five "
        f"bounded by {bounds}. Only moves out of rooms with two or more open doors were scored. "
        f"{_CARRY[method.carry]} BIC was k ln(n) + 2 NLL, with n the number of {method.bic_n}."
    )


def _statistics(config: Config) -> str:
    settings = config.statistics
    sentences = [
        "In each phase, BIC was compared by repeated-measures ANOVAs (partial η²) and paired t-tests (Cohen's dz). "
        "The hybrid's ω and θ were compared between phases by paired t-tests, and ω was correlated with θ and with "
        "excessive distance (Pearson's r). Tests were two-sided, and verdicts use the uncorrected p < .05."
    ]
    for role, phase in (("Fixed", settings.fixed_phase), ("Random", settings.random_phase)):
        sentences += [f"The phase {phase} played the paper's {role} phase."] if phase is not None else []
    if settings.groups:
        sentences.append(
            f"Groups ({listed(settings.groups)}) were compared by ANOVAs and Welch's t-tests, with Holm's correction."
        )
    if settings.covariates:
        sentences.append(
            f"Covariates ({listed(settings.covariates)}) were tested by Pearson's r, with Holm's correction."
        )
    if config.data and config.data.leave_out:
        sentences.append(f"Left out before any analysis: {listed(config.data.leave_out)}.")
    return " ".join(sentences)


def _audit(config: Config) -> str:
    effort = (
        ""
        if config.audit.effort == 1
        else f", at {config.audit.effort:g} times the usual number of simulations"
    )
    return (
        f"The audit simulated agents on the participants' own trials and refitted them (seed {config.seed}{effort}). "
        "r(ω, θ) was tested against simulated cohorts with no true link, and its power is stated for a true "
        f"correlation of ±{config.audit.link_for_power:g}. Participants' intervals are 95% profile-likelihood "
        "intervals. The findings were judged again under variants of the method, one change at a time."
    )


def relearning_methods(settings: Relearning, seed: int) -> list[str]:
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
    return [
        f"Smirnitskaya's circuit was run in groups of {experiment.animals:,} simulated animals (seed {seed}), for "
        f"{counted(experiment.training_trials, 'trial')} before the task changed and {experiment.test_trials:,} after. "
        f"The learning rate was {circuit.alpha:g}, and {circuit.alpha_reset:g} for "
        f"{counted(reset.trials, 'trial')} once "
        f"a prediction of at least {reset.learned:g} of a full reward fell short by more than {reset.shortfall:g} of "
        f"itself. Choices were a softmax at {circuit.beta:g}, and a task counted as learned from the start of a run "
        f"of {experiment.criterion} correct choices.",
        f"{'' if settings.data else simulated}The three learners have a constant rate, a rate switched by that "
        f"reset, and a rate that follows surprise (Pearce–Hall). {_COMPARED} Recovery used "
        f"{settings.recovery:,} simulated participants of each model.",
    ]


def observer_methods(settings: Observer, seed: int) -> list[str]:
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
    return [
        f"{'' if settings.data else simulated}The four observers have no prior, the true prior of the stimuli, a "
        f"prior of their own, or a free gain. Each has lapses, uniform {span}. {_COMPARED} Recovery used "
        f"{settings.recovery:,} simulated listeners of each model (seed {seed})."
    ]
