"""Sentences that several outputs share, and the form in which a result's sentences reach the report."""

from typing import NamedTuple

PAPERS_METHOD = "the paper's method"
SEPARATE_FITS = (
    "These are the paper's tests, on a separate fit for each participant and phase. Fitting alone can produce "
    "such differences and correlations, so take conclusions from the population model (`snakemake population`)."
)
SIMULATED_DATA = "Simulated data shows what the analysis can detect, not what people do."


class Sentence(NamedTuple):
    """One result in words, fit for a manuscript. `pd.DataFrame(sentences)` is a table of them."""

    topic: str
    """The question that it answers, by which the report places it."""
    text: str
    phase: str = ""
    """Empty where it is about the whole study."""
