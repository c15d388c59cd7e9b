"""The `relearning` section."""

from wayfit.config.section import Section


class Relearning(Section):
    data: str | None = None
    """A table of trials. Without it the participants are simulated."""
