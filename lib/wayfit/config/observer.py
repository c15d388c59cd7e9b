"""The `observer` section."""

from wayfit.config.section import Section


class Observer(Section):
    data: str | None = None
    """A table of trials. Without it the participants are simulated."""
