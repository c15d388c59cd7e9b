"""The `planning` section."""

from typing import Annotated

from pydantic import Field, field_validator

from wayfit.config.section import Section
from wayfit.config.simulation import Simulation
from wayfit.errors import InputError


class Planning(Section):
    participants: Annotated[list[Annotated[int, Field(ge=6, le=100_000)]], Field(min_length=1)] = [
        30,
        60,
        120,
    ]
    """The numbers of participants to try, in all groups together."""
    trial_multiples: Annotated[list[Annotated[float, Field(gt=0, le=1000)]], Field(min_length=1)] = [
        0.5,
        1.0,
        2.0,
    ]
    """What to multiply the trials of every block in `simulation.phases` by."""
    studies: Annotated[int, Field(gt=0, le=100_000)] = 50
    """How many studies of each size to simulate, times `audit.effort`."""
    group_difference: dict[str, float] | None = None
    """What is added to each parameter's mean in one of two equal groups. With null, the groups are those of
    `simulation.groups`, or without any they differ by 0.1 in omega."""

    @field_validator("participants", "trial_multiples")
    @classmethod
    def _each_once(cls, sizes: list[float]) -> list[float]:
        if len(set(sizes)) < len(sizes):
            raise ValueError("should give each number once")
        return sizes


def refuse_oversized(planning: Planning, simulation: Simulation) -> list[str]:
    """An input function of the planning rules: it adds no input."""
    if problem := simulation.size_problem(max(planning.participants), max(planning.trial_multiples)):
        raise InputError(f"The largest study in `planning` {problem}.")
    return []


def refuse_without_design() -> None:
    raise InputError(
        "`planning` needs a design to simulate. Use a config with `simulation` (the phases and the population) "
        "in place of `data.steps`."
    )
