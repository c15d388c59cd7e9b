"""The `statistics` section: how the fits are tested."""

from typing import Annotated, Self

from pydantic import Field, PositiveFloat, field_validator, model_validator

from wayfit.config.section import Section


class Statistics(Section):
    groups: list[str] = []
    """Columns of the participants table that hold groups to compare."""
    covariates: list[str] = []
    """Columns of the participants table that hold scores to correlate."""
    fixed_phase: str | None = None
    """The phase that plays the paper's Fixed phase in the findings. With null, one named fixed, in any case."""
    random_phase: str | None = None
    """The phase that plays the paper's Random phase. With null, one named random, in any case."""

    population_models: Annotated[list[str], Field(min_length=1)] = ["hybrid", "navigator"]
    """The models whose population is estimated, named as in `extra_models`. Choose them before seeing results."""
    smallest_effects: dict[str, PositiveFloat] = {}
    """For any parameter, the least difference that matters. "No difference" needs an interval that excludes it."""

    @field_validator("groups", "covariates", "population_models")
    @classmethod
    def _each_once(cls, columns: list[str]) -> list[str]:
        if len(set(columns)) < len(columns):
            raise ValueError("should name each one once")
        return columns

    @model_validator(mode="after")
    def _two_phases(self) -> Self:
        if self.fixed_phase is not None and self.fixed_phase == self.random_phase:
            raise ValueError("`fixed_phase` and `random_phase` should be two different phases")
        return self
