"""The order of the report. Passages, figures and tables find their place by their topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from wayfit.audit.catalogue import CHECKS
from wayfit.figures.entry import FigureEntry
from wayfit.figures.registry import figures_of
from wayfit.report.results import Results
from wayfit.report.shown import shown_tables
from wayfit.report.tables import Table, table_of
from wayfit.words.passage import Passage

MOST_ROWS = 200
OPEN_WORDS = 750
"""Of the results' sentences in all. Each topic has an equal share, and folds the rest away."""


class Section(Enum):
    """Its anchor's title, and its topics' titles."""

    findings = (
        "The findings of He et al. (2022)",
        {"verdicts": "Two verdicts", "findings": "Every finding"},
    )
    results = (
        "Results",
        {
            "behaviour": "Behaviour",
            "evidence": "Which strategies do they use?",
            "models": "Which model is best?",
            "prediction": "How good is it, and what does it miss?",
            "phases": "What differs between phases?",
            "groups": "What differs between groups?",
            "covariates": "What goes with the scores?",
            "links": "Are the parameters linked?",
        },
    )
    # Any other topic, such as a new check's, goes at the end of this one.
    trust = (
        "How far to trust it",
        {
            "convergence": "Is the population model sound?",
            "reliability": "Is one person's score reliable?",
        },
    )
    participants = ("Participants", {"data": "The data and its quality"})
    paper = (
        "The paper's method",
        {
            "values": "What the two systems value",
            "td_family": "The TD models",
            "hybrid_family": "Model-free, model-based and hybrid",
            "all_models": "All models",
            "paper_parameters": "ω and θ",
            "paper_links": "ω against θ",
            "paper_distance": "ω against excessive distance",
            "paper_groups": "Groups and covariates",
        },
    )
    companions = ("Companion studies", {"relearning": "Relearning", "observer": "The Bayesian observer"})

    def __init__(self, heading: str, titles: dict[str, str]) -> None:
        self.heading, self.titles = heading, titles


@dataclass(frozen=True)
class Topic:
    name: str
    title: str
    section: Section
    passages: Sequence[Passage]
    figures: Sequence[FigureEntry]
    tables: dict[str, Table]
    is_open: bool
    """An open topic shows its first sentences and its first figure. Any other is folded whole."""

    def sentences(self, most_words: float) -> tuple[list[str], list[list[str]]]:
        """Those to show, and the rest by passage. Passages take turns, so each shows at least one."""
        counts, words = [0] * len(self.passages), 0
        for turn in range(max((len(passage.sentences) for passage in self.passages), default=0)):
            for at, passage in enumerate(self.passages):
                if turn < len(passage.sentences):
                    words += len(passage.sentences[turn].split())
                    counts[at] += self.is_open and (turn == 0 or words <= most_words)
        shown = zip(self.passages, counts, strict=True)
        parts = [(passage.sentences[:count], list(passage.sentences[count:])) for passage, count in shown]
        return [" ".join(first) for first, _ in parts if first], [rest for _, rest in parts if rest]


def outline(results: Results, passages: Sequence[Passage]) -> list[Topic]:
    """The topics that have anything to show, in order."""
    figures, shown = figures_of(results.config), shown_tables(results.config)
    tables = {name: table for name in shown if (table := table_of(shown[name], results, MOST_ROWS))}
    places = {name: (section, title) for section in Section for name, title in section.titles.items()}
    questions = {check.name: check.question for check in CHECKS}
    if results.config.data and len(results.best_models) == 1:
        places["phases"] = (Section.results, "The population's parameters")
    said = [passage for passage in passages if passage.answer or passage.sentences]
    used = dict.fromkeys(part.topic for part in (*said, *figures, *map(shown.get, tables)) if part)
    for name in used:
        places.setdefault(name, (Section.trust, questions.get(name, name.replace("_", " ").capitalize())))
    return [
        Topic(
            name,
            title,
            section,
            [passage for passage in passages if passage.topic == name],
            [figure for figure in figures if figure.topic == name],
            {key: table for key, table in tables.items() if shown[key].topic == name},
            is_open=section is Section.results or (section is Section.companions and not results.config.data),
        )
        for section in _sections(results)
        for name, (place, title) in places.items()
        if place is section and name in used
    ]


def _sections(results: Results) -> list[Section]:
    """The published findings lead for a simulated study, and follow the results of a real one."""
    first, second, *rest = Section
    return [first, second, *rest] if results.config.simulation else [second, first, *rest]
