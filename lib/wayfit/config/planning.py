"""The `planning` section."""

from wayfit.config.section import Section


class Planning(Section):
    pass
