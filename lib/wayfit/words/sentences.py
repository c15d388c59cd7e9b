"""Sentences that several outputs share."""

PAPERS_METHOD = "the paper's method"
SEPARATE_FITS = (
    "These are the paper's tests, on a separate fit for each participant and phase. Fitting alone can produce "
    "such differences and correlations, so take conclusions from the population model (`snakemake population`)."
)
SIMULATED_DATA = "Simulated data shows what the analysis can detect, not what people do."
