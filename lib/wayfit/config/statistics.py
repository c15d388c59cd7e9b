"""The `statistics` section: how the fits are tested."""

from wayfit.config.section import Section


class Statistics(Section):
    groups: list[str] = []
    """Columns of the participants table that hold groups to compare."""
    covariates: list[str] = []
    """Columns of the participants table that hold scores to correlate."""
