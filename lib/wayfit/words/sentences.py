"""Sentences that several outputs share."""

SEPARATE_FITS_LABEL = "The paper's method: separate fits"
SEPARATE_FITS = (
    "These are the paper's tests, on a separate fit for each participant and phase. Fitting alone can produce "
    "such differences and correlations, so take conclusions from the population model (`snakemake population`)."
)
SIMULATED_DATA = "Simulated data shows what the analysis can detect, not what people do."
