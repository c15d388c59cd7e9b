"""The `observer` section."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, PositiveFloat, model_validator

from wayfit.config.logs import Logs
from wayfit.config.section import Section

MOST_TRIALS = 10_000_000


def _rises(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] >= ends[1]:
        raise ValueError("should be [lowest, highest], with the lower number first")
    return ends


Range = Annotated[tuple[float, float], AfterValidator(_rises)]
PriorName = Literal["gaussian", "mixture", "uniform", "frequencies"]
CostName = Literal["squared", "absolute", "all_or_nothing", "asymmetric"]
Listener = Literal["no_prior", "true_prior", "own_prior", "gain", "learned_prior"]


class Peak(Section):
    mean: float
    """The centre of this Gaussian."""
    sd: PositiveFloat
    """Its standard deviation."""
    weight: PositiveFloat = 1
    """Its weight, relative to the others."""


class World(Section):
    prior: PriorName = "gaussian"
    """Which of the next four keys says where simulated sounds come from."""
    gaussian: Peak = Field(default_factory=lambda: Peak(mean=0, sd=8))
    """A Gaussian prior."""
    mixture: Annotated[list[Peak], Field(min_length=1)] = Field(
        default_factory=lambda: [Peak(mean=-10, sd=3), Peak(mean=10, sd=3)]
    )
    """A mixture of Gaussians."""
    uniform: Range = (-15, 15)
    """A uniform range."""
    frequencies: Annotated[list[float], Field(min_length=2)] = [-15, -10, -5, 0, 5, 10, 15]
    """Stimuli whose own frequencies are the prior. Repeat a place to make it more common."""
    noise: PositiveFloat = 4
    """The sensory noise σ of the ideal listener. Simulated listeners have 0.5 to 1.5 times as much."""
    cost: CostName = "squared"
    """The cost that simulated listeners minimise."""
    undershoot: PositiveFloat = 3
    """With the asymmetric cost, how many times worse it is to answer too low than too high."""
    training_trials: Annotated[int, Field(ge=2, le=10_000)] = 20
    """Trials with the answer shown, from which a `learned_prior` listener learns."""
    participants: Annotated[int, Field(ge=1, le=10_000)] = 15
    """Simulated listeners, when there is no `data`."""
    models: Annotated[list[Listener], Field(min_length=1)] = list(get_args(Listener))
    """The kinds of listener, in turn."""
    trials: Annotated[int, Field(ge=10, le=100_000)] = 400
    """Trials for each of them."""

    @model_validator(mode="after")
    def _has_two_places(self) -> Self:
        if len(set(self.frequencies)) < 2:
            raise ValueError("`frequencies` should hold at least two different places")
        return self


class Observer(Logs):
    data: str | None = None
    """A table of trials, or a pattern of files. Without it the listeners are simulated."""
    columns: dict[Literal["participant", "stimulus", "response"], str] = {}
    """Your table's name for each column that it calls something else."""
    missed: list[str] = []
    """Codes, such as 999, for a missing response or stimulus, besides a blank, NA and the like."""
    response_range: Range | None = None
    """The lowest and highest possible response, over which a lapse is uniform. With null, those observed."""
    simulation: World = Field(default_factory=World)
    """The ideal listener of the figures, and the simulated listeners."""
    recovery: Annotated[int, Field(ge=4, le=10_000)] = 15
    """Listeners simulated from each model and fitted. With `data`, they take the fitted parameters."""

    @model_validator(mode="after")
    def _is_not_too_large(self) -> Self:
        if max(self.simulation.participants, 5 * self.recovery) * self.simulation.trials > MOST_TRIALS:
            raise ValueError(
                f"should simulate at most {MOST_TRIALS:,} trials, for its listeners or for recovery"
            )
        return self
