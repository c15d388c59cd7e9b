"""Every figure's number and category, for the report, the gallery and `snakemake --report`. Nothing heavy."""

from dataclasses import dataclass

from wayfit.config.schema import Config
from wayfit.figures import catalogue as paper_catalogue
from wayfit.figures.catalogue import Entry
from wayfit.observer import catalogue as observer_catalogue
from wayfit.relearning import catalogue as relearning_catalogue


@dataclass(frozen=True)
class Listed:
    number: str
    """The paper's figures are 1, 2 and so on, and the others take a letter first: A1 is the audit's."""
    category: str
    study: str
    """The section of the config that it needs."""
    entry: Entry


_MAZE_CHECK = Entry(
    1,
    "figures/maze_check",
    "The maze and a few walks",
    "A few trials as they were read, to check that the doors, goals and walks fit together.",
    "check_study",
    "data/steps.csv",
)
_PLANNING = "Planning"
_CATEGORIES = (
    ("Data", "D", "data", [_MAZE_CHECK]),
    ("Navigation", "", "data", paper_catalogue.FIGURES),
    ("Relearning", "R", "relearning", relearning_catalogue.FIGURES),
    ("Observer", "O", "observer", observer_catalogue.FIGURES),
)
FIGURES = {
    entry.stem: Listed(f"{letter}{position}", category, study, entry)
    for category, letter, study, entries in _CATEGORIES
    for position, entry in enumerate(entries, 1)
}


def figures_of(config: Config) -> list[Listed]:
    """Those that a whole run of this config makes."""
    return [
        figure
        for figure in FIGURES.values()
        if getattr(config, figure.study) and figure.category != _PLANNING
        if not figure.entry.needs or getattr(config.statistics, figure.entry.needs)
    ]
