"""The `method` section: the models' constants, and each point where the paper can be read two ways."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from wayfit.config.section import Section

Range = tuple[float, float]


class Bounds(Section):
    alpha: Range = (0.0, 1.0)
    """The learning rate α."""
    theta: Range = (1.0, 15.0)
    """The inverse temperature θ."""
    lambda_: Range = Field(default=(0.0, 1.0), alias="lambda")
    """The trace decay λ."""
    omega: Range = (0.0, 1.0)
    """The weight ω of the model-based values."""

    @field_validator("alpha", "lambda_", "omega")
    @classmethod
    def _inside_the_unit_interval(cls, bounds: Range) -> Range:
        if not 0 <= bounds[0] <= bounds[1] <= 1:
            raise ValueError("should be [lowest, highest], both from 0 to 1")
        return bounds

    @field_validator("theta")
    @classmethod
    def _not_negative(cls, bounds: Range) -> Range:
        if not (0 <= bounds[0] <= bounds[1] <= 1000 and bounds[1] > 0):
            raise ValueError("should be [lowest, highest], both from 0 to 1000, and not both 0")
        return bounds


class Method(Section):
    bounds: Bounds = Field(default_factory=Bounds)
    """The lowest and highest value of each parameter. Equal bounds fix it."""
    gamma: Annotated[float, Field(gt=0, lt=1)] = 0.8
    """The discount γ of the model-based values."""
    map_theta: Annotated[float, Field(ge=0)] | None = None
    """The policy inside the map's values: null is greedy, and a number is a softmax at that θ (0 is random)."""
    bic_n: Literal["choices", "trials"] = "choices"
    """What n counts in BIC. The findings are given under both."""
    carry: Literal["replay", "fitted", "reset"] = "replay"
    """Values at the start of a later phase: replayed with the candidate parameters, left by the same model's
    best fit to the earlier phase, or reset to zero."""
    td1_traces: Literal["replacing", "accumulating"] = "replacing"
    """TD(1)'s traces: 1 from a door's first use, or 1 more with every use."""
    td_discount: Annotated[float, Field(gt=0, le=1)] = 1.0
    """A discount in the TD models. The paper has none."""
