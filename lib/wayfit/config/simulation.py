"""The `simulation` section: a design and a population, in place of real walks."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, model_validator

from wayfit.config.section import Section

# Each is at least five times the largest study that has been tried.
MOST_TRIALS = 10_000_000
MOST_MOVES = 1_000_000_000


class Normal(Section):
    mean: float
    """The mean of a normal distribution, which is then cut at the parameter's bounds."""
    sd: NonNegativeFloat = 0.0
    """Its standard deviation. 0 gives everyone the mean."""


class Phase(Section):
    name: Annotated[str, Field(min_length=1)]
    """The phase's name. Blocks with the same name are one phase, so phases can interleave."""
    trials: Annotated[int, Field(gt=0, le=100_000)]
    """The number of trials in this block."""
    starts: list[str] = []
    """Start rooms, taken in turn. With none, each start is random, and never a goal's room."""
    goals: list[str] = []
    """The goals to visit. With none, all of them."""
    order: Literal["listed", "shuffled"] = "shuffled"
    """The order of the goals within each round of them."""
    layout: str | None = None
    """The layout of doors, where the maze has several."""
    environment: str = ""
    """Each environment has its own learned values."""
    kind: Literal["free", "guided", "probe"] = "free"
    """Guided trials follow a shortest path. Probe trials have no goal to find, and last `max_moves`."""
    parameters: dict[str, Normal] = {}
    """Parameters that each agent draws afresh for this phase."""
    omega_theta_correlation: Annotated[float, Field(ge=-1, le=1)] = 0.0
    """The correlation of ω and θ in this phase."""


class Group(Section):
    share: Annotated[float, Field(gt=0)] = 1.0
    """The group's size, relative to the others."""
    shift: dict[str, float] = {}
    """What is added to a parameter's mean in this group."""


class Simulation(Section):
    participants: Annotated[int, Field(gt=0, le=100_000)]
    """The number of agents."""
    model: str = "hybrid"
    """The model that they follow."""
    max_moves: Annotated[int, Field(gt=0, le=1_000_000)] = 200
    """An agent gives up a trial after this many moves."""
    parameters: dict[str, Normal] = {}
    """Parameters that each agent draws once and keeps throughout."""
    phases: Annotated[list[Phase], Field(min_length=1)]
    """Blocks of trials, in order."""
    groups: dict[str, Group] = {}
    """Groups that differ, written to the participants table's `group` column."""

    def size_problem(self, participants: int, trial_multiple: float = 1.0) -> str | None:
        trials = round(participants * trial_multiple * sum(phase.trials for phase in self.phases))
        if trials > MOST_TRIALS:
            return f"asks for {trials:,} trials in all, and the most is {MOST_TRIALS:,}"
        if (moves := trials * self.max_moves) > MOST_MOVES:
            return (
                f"could need {moves:,} moves (all trials times `max_moves`), and the most is {MOST_MOVES:,}"
            )
        return None

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        if problem := self.size_problem(self.participants):
            raise ValueError(problem)
        return self

    @model_validator(mode="after")
    def _one_population_for_each_phase(self) -> Self:
        first: dict[str, Phase] = {}
        for block in self.phases:
            earlier = first.setdefault(block.name, block)
            if block.parameters not in ({}, earlier.parameters) or block.omega_theta_correlation not in (
                0,
                earlier.omega_theta_correlation,
            ):
                raise ValueError(
                    f"should give the parameters of phase '{block.name}' in its first block only"
                )
        return self
