"""What a stage gives the report: passages of text, and the tables that back them. Nothing heavy."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Passage:
    """What the results say about one question. It is plain text, with labels and never raw names."""

    topic: str
    """Where it stands in the report: a topic of `wayfit.report.outline`, or a check's name."""
    answer: str = ""
    """One sentence in plain words, of about 25 words at most, for the report's opening and answers.txt."""
    sentences: Sequence[str] = ()
    """Fit for a manuscript, the most important first. The report folds all but the first few away."""
    methods: str = ""
    """How it was found, in the past tense, for the Methods."""


@dataclass(frozen=True)
class ShownTable:
    """A result table that the report shows. `wayfit.report.columns` heads and formats each column by its name."""

    source: str
    """Its path under results/<name>/."""
    title: str
    columns: str
    """Their names, with spaces between. `ci` stands for ci_low and ci_high, and `phases` for phase_a and phase_b."""
    note: str = ""
    where: str = ""
    """A pandas query that keeps some of the rows."""
    topic: str = ""
    """That of the passage which it backs. A check's tables have the check's name unless they say otherwise."""
