"""What the observer study shows, for the terminal and for the report."""

from collections.abc import Iterator

from wayfit.companions.sentences import (
    MOST_NAMES,
    Tables,
    fits_passage,
    fits_summary,
    study_size,
)
from wayfit.config.schema import Config
from wayfit.stats.comparison import TIE, bic_by_participant
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.words.numbers import counted, listed
from wayfit.words.passage import Passage
from wayfit.words.sentences import tables_in


def passages(tables: Tables, config: Config) -> list[Passage]:
    own = tables_in("observer", tables)
    return [fits_passage("observer", own, "listener", list(_remarks(own)))]


def summarise(tables: Tables) -> str:
    fits = tables["fits"]
    low, high = fits[["lowest_response", "highest_response"]].iloc[0]
    size = study_size(fits, "listener")
    heading = f"Observer: separate fits to {size}, lapses uniform from {low:.4g} to {high:.4g}"
    return "\n".join([heading, *fits_summary(tables, list(_remarks(tables)))]) + "\n"


def _remarks(tables: Tables) -> Iterator[str]:
    fits, adequacy = tables["fits"], tables["adequacy"]
    bics = bic_by_participant(fits)
    steep, tied = (fits["gain"] > 1).sum(), ((bics["own_prior"] - bics["gain"]).abs() <= TIE).sum()
    yield (
        f"The slope was above 1, which no Gaussian prior gives, for {counted(steep, 'listener')}. "
        f"Own prior and Gain fitted the same line for {tied:,}."
    )
    if mirrored := listed(fits.loc[fits["gain"] < 0, "participant"], MOST_NAMES):
        yield f"Responses fall as the stimulus rises, so check their sign: {mirrored}."
    p = adequacy[adequacy["best"]].drop_duplicates("participant")["p"].dropna()
    yield (
        f"The best model misses the bias or spread (p < .05) for {(p < SIGNIFICANCE).sum():,} of {len(p):,} tested."
        if len(p)
        else "There are too few trials at each place to test the fits against the data."
    )
