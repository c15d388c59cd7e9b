"""Sentences that several outputs share."""

from collections.abc import Mapping
from pathlib import PurePosixPath

SEPARATE_FITS_LABEL = "The paper's method: separate fits"
SEPARATE_FITS = (
    "Tests on separate fits are the paper's method, and fitting alone can produce what they find. "
    "Take conclusions from the population model (`snakemake population`)."
)
SIMULATED_DATA = "Simulated data shows what the analysis can detect, not what people do."


def tables_in[Table](folder: str, tables: Mapping[str, Table]) -> dict[str, Table]:
    """One folder's tables by their stems, from the report's, which are by path."""
    return {PurePosixPath(path).stem: tables[path] for path in tables if path.startswith(f"{folder}/")}
