"""The `audit` section."""

from typing import Annotated

from pydantic import Field

from wayfit.config.section import Section


class Audit(Section):
    effort: Annotated[float, Field(gt=0, le=100)] = 1.0
    """Multiplies every number of simulations in the audit."""
    link_for_power: Annotated[float, Field(gt=0, le=0.8)] = 0.4
    """The smallest true correlation of ω and θ that matters. The calibrated tests state their power against it."""
