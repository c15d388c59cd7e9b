"""How a figure is declared. It imports nothing heavy, so the rules can read it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from wayfit.config.schema import Config

STUDY = "study"
STRIPS = "Dots are participants, and open circles are means with 95% intervals."


@dataclass(frozen=True, kw_only=True)
class FigureEntry:
    name: str
    """Its name in `wayfit.plot`, and under figures/ unless `file` gives another."""
    topic: str
    """The topic of the `Passage` beside which the report places it."""
    title: str
    caption: str
    draw: str
    """The function that returns it, as "wayfit.figures.design:design_figure"."""
    inputs: Sequence[str]
    """The function's arguments, in order: tables such as "stats/anova", or STUDY.

    The first holds the numbers behind the figure, and decides whether it is marked as simulated.
    """
    options: Mapping[str, Any] = field(default_factory=dict)
    """Constant keywords, where one function draws several figures."""
    needs: Callable[[Config], object] = lambda config: True
    """Whether a config has this figure, given that it has the figure's set."""
    file: str = ""
    label: str = ""
    """Printed in its corner, so that it stays with the figure."""

    @property
    def stem(self) -> str:
        """The path under results/<name>/, without .pdf or .png."""
        return f"figures/{self.file or self.name}"

    @property
    def tables(self) -> list[str]:
        return [name for name in self.inputs if name != STUDY]

    @property
    def source(self) -> str:
        """The file that holds its numbers."""
        return "data/steps.csv" if self.inputs[0] == STUDY else f"{self.inputs[0]}.csv"

    @property
    def restructured_caption(self) -> str:
        caption = re.sub(r"([\\*`|_])", r"\\\1", self.caption)
        return f"**{self.title}.** {caption}\n\nIts numbers are in ``{self.source}``.\n"

    @property
    def module(self) -> str:
        return self.draw.partition(":")[0]


@dataclass(frozen=True)
class FigureSet:
    """The figures that one target asks for."""

    target: str
    title: str
    letter: str
    """Starts its figures' numbers: A1 is the audit's first."""
    section: str
    """The section of the config that it needs."""
    entries: Sequence[FigureEntry]
    by_default: bool = True

    def entries_of(self, config: Config) -> list[FigureEntry]:
        return [entry for entry in self.entries if getattr(config, self.section) and entry.needs(config)]
