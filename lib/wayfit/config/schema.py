"""A whole config."""

import re
import unicodedata
from typing import Annotated, Self

from pydantic import Field, NonNegativeInt, field_validator, model_validator

from wayfit.config.audit import Audit
from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.config.observer import Observer
from wayfit.config.planning import Planning
from wayfit.config.relearning import Relearning
from wayfit.config.section import Section
from wayfit.config.simulation import Simulation
from wayfit.config.statistics import Statistics

MOST_SHARDS = 256


class Config(Section):
    name: str
    """Everything is written under results/<name>/."""
    seed: NonNegativeInt = 1
    """The seed of every simulation. Fitting uses no random numbers."""
    data: Data | None = None
    """The navigation study's maze, and its walks unless they are simulated."""
    simulation: Simulation | None = None
    """Simulated walks through the maze in `data`."""
    method: Method = Field(default_factory=Method)
    """How the navigation models are defined and fitted."""
    extra_models: list[str] = ["hybrid_forward", "hybrid_discount", "navigator", "explorer", "random"]
    """Rivals to the paper's five models: built-in names, strategies joined as in map+habit, or your own .py file."""
    statistics: Statistics = Field(default_factory=Statistics)
    """How the fits are tested."""
    audit: Audit = Field(default_factory=Audit)
    """How hard the audit works."""
    planning: Planning = Field(default_factory=Planning)
    """The sizes of study that the `planning` target tries."""
    shards: Annotated[int, Field(ge=1, le=MOST_SHARDS)] | None = None
    """Jobs that share the participants. With null, their number follows the size of the study."""
    relearning: Relearning | None = None
    """The relearning study. Leave it out to skip it."""
    observer: Observer | None = None
    """The Bayesian observer study. Leave it out to skip it."""

    @field_validator("name")
    @classmethod
    def _is_a_folder_name(cls, name: str) -> str:
        name = unicodedata.normalize("NFC", name)  # macOS may spell é as e and an accent
        if not re.fullmatch(r"\w([\w .+-]{0,98}\w)?", name):
            raise ValueError(
                "should be a folder's name of up to 100 letters, digits, spaces and _ . + -, "
                "with a letter or digit at each end"
            )
        return name

    @model_validator(mode="after")
    def _describes_a_study(self) -> Self:
        if self.data is None:
            if self.simulation is not None:
                raise ValueError("`simulation` needs a maze: add `data` with `grid` or `doors`")
            if self.relearning is None and self.observer is None:
                raise ValueError("there is no study to run: add `data`, `relearning` or `observer`")
        elif (self.data.steps is None) == (self.simulation is None):
            raise ValueError("give either `data.steps`, to read walks, or `simulation`, to make them")
        return self
