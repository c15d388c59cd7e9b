"""The `relearning` section."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from wayfit.config.logs import Logs
from wayfit.config.section import Section

MOST_TRIALS = 10_000_000

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1, le=10_000)]
Lesion = Literal[
    "hippocampus_ofc",
    "hippocampus_acc",
    "acc_bla",
    "bla_ofc",
    "acc_dlpfc",
    "dopamine",
    "acc",
    "hippocampus_bla",
    "noradrenaline",
]
Learner = Literal["constant", "switched", "pearce_hall"]


class Reset(Section):
    learned: Annotated[float, Field(gt=0, le=1)] = 0.5
    """A prediction is well learned once its size is this share of a full reward."""
    shortfall: Annotated[float, Field(gt=0, le=2)] = 0.5
    """It fails when the outcome falls short of it by more than this share of it."""
    trials: PositiveInt = 3
    """The reset lasts this many trials, counting the one that failed."""


class Circuit(Section):
    alpha: Share = 0.1
    """The learning rate outside a reset."""
    alpha_reset: Share = 0.9
    """The learning rate during a reset."""
    beta: NonNegativeFloat = 5
    """The inverse temperature of the animals' choices."""
    ofc_rate: Share = 0.5
    """The share of the gap to BLA's value that OFC closes on each trial."""
    sign_change: bool = True
    """During a reset, an expected reward R that does not come counts as -R."""
    veto: bool = False
    """A movement whose prediction failed is barred on the next trial."""


class Experiment(Section):
    animals: Annotated[int, Field(ge=10, le=10_000)] = 200
    """Simulated animals in each group."""
    lesions: list[Lesion] = list(get_args(Lesion))
    """Lesions to compare with the intact circuit. The three that the checks need are always run."""
    training_trials: Count = 100
    """Trials before the task changes."""
    test_trials: Count = 100
    """Trials after it changes."""
    criterion: PositiveInt = 10
    """A task is learned once a run of this many correct choices begins."""
    noise: Annotated[float, Field(gt=0, lt=0.5)] = 0.2
    """With noisy rewards, the share of trials whose outcome misleads."""
    short_delay: NonNegativeFloat = 1
    """The wait for the sooner reward."""
    long_delay: PositiveFloat = 10
    """The wait for the later reward."""
    discount: PositiveFloat = 0.25
    """k in a delayed reward's worth, 1 / (1 + k delay)."""
    punishment: PositiveFloat = 1
    """The size of the single punishment, where a reward is 1."""

    @model_validator(mode="after")
    def _can_be_learned(self) -> Self:
        if self.criterion > min(self.training_trials, self.test_trials):
            raise ValueError("`criterion` should be at most `training_trials` and `test_trials`")
        if self.animals * (self.training_trials + self.test_trials) > MOST_TRIALS / 5:
            raise ValueError(f"`animals` times their trials should be at most {MOST_TRIALS // 5:,}")
        if self.short_delay >= self.long_delay:
            raise ValueError("`short_delay` should be less than `long_delay`")
        return self


class Bandit(Section):
    participants: Count = 24
    """Simulated participants, when there is no `data`."""
    models: Annotated[list[Learner], Field(min_length=1)] = list(get_args(Learner))
    """The models that they follow, in turn."""
    trials: Count = 160
    """Trials for each of them."""
    reversal_every: PositiveInt = 30
    """Trials between reversals, here and in recovery."""
    reward_probability: Annotated[float, Field(ge=0.5, le=1)] = 0.8
    """How often the better option wins and the worse one loses, here and in recovery."""


class Relearning(Logs):
    data: str | None = None
    """A table of two-choice trials, or a pattern of files. Without it the participants are simulated."""
    columns: dict[Literal["participant", "trial", "choice", "reward", "cue", "block"], str | None] = {}
    """Your table's name for each column that it calls something else. null ignores `cue` or `block`."""
    missed: list[str] = []
    """What the choice column holds for a missed response, besides a blank, NA and the like."""
    blank_reward: Literal["stop", "zero", "no_feedback"] = "stop"
    """What a choice with a blank reward means. With no_feedback it is scored but teaches nothing."""
    reward_unit: PositiveFloat | None = None
    """Rewards are divided by this before fitting. With null it is the largest size of reward in the table."""
    reset: Reset = Field(default_factory=Reset)
    """When the reset fires and ends, in the circuit and in the `switched` model."""
    circuit: Circuit = Field(default_factory=Circuit)
    """The simulated animals' circuit."""
    experiment: Experiment = Field(default_factory=Experiment)
    """The simulated animals' tasks and lesions."""
    simulation: Bandit = Field(default_factory=Bandit)
    """The two-choice task of simulated participants."""
    recovery: Annotated[int, Field(ge=4, le=10_000)] = 24
    """Participants simulated from each model and fitted. With `data`, they take the fitted parameters."""

    @model_validator(mode="after")
    def _is_not_too_large(self) -> Self:
        if max(self.simulation.participants, 3 * self.recovery) * self.simulation.trials > MOST_TRIALS:
            raise ValueError(
                f"should simulate at most {MOST_TRIALS:,} trials, for its participants or for recovery"
            )
        return self
