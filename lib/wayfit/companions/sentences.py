"""What both companion studies say about their fits. Tables are by their files' stems."""

from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from wayfit.companions.quality import MISSED
from wayfit.tables.results import is_simulated
from wayfit.words.comparisons import had_lowest_bic, lowest_bic, model_pair
from wayfit.words.labels import model_label, parameter_symbol
from wayfit.words.numbers import counted, is_missing, joined, listed, number, percent
from wayfit.words.passage import Passage

Tables = Mapping[str, pd.DataFrame]
POORLY_RECOVERED = 0.5
MOST_NAMES = 8


def study_size(fits: pd.DataFrame, noun: str) -> str:
    people = fits.drop_duplicates("participant")
    who = counted(len(people), f"simulated {noun}" if is_simulated(fits) else noun)
    return f"{who}, {counted(int(people['n'].sum()), 'trial')}"


def fits_passage(study: str, tables: Tables, noun: str, remarks: Sequence[str]) -> Passage:
    comparison = tables["comparison"]
    lowest = lowest_bic(comparison)
    share = comparison.loc[comparison["model"].isin(lowest), "share_best"].sum()
    answer = (
        f"In the {study} study, {had_lowest_bic(lowest)} over separate fits, and the lowest BIC for "
        f"{percent(share)} of {noun}s."
    )
    pairs = map(model_pair, tables["paired_tests"].to_dict("records"))
    methods = (
        f"The models {joined(map(model_label, comparison['model']))} were fitted by maximum likelihood to each "
        f"{noun} separately ({study_size(tables['fits'], noun)}), and compared by BIC with uncorrected paired "
        f"t-tests. Recovery was measured on {noun}s simulated from each model."
    )
    return Passage(study, answer, [answer, *_cautions(tables), *remarks, *pairs], methods)


def fits_summary(tables: Tables, remarks: Sequence[str]) -> list[str]:
    """Indented lines for the terminal."""
    fits, comparison, recovered = tables["fits"], tables["comparison"], _recovered(tables)
    at_bound = (fits["at_bound"].astype("str").fillna("") != "").groupby(fits["model"]).sum()
    lines = [f"{'model':<12} ΔBIC (sum)  best for  fits at a bound  recovered (simulated)"]
    lines += [
        f"{row.model:<12} {row.delta_bic:10.1f}  {percent(row.share_best):>8}  {at_bound[row.model]:15,}  "
        f"{percent(recovered[row.model]):>21}"
        for row in comparison.itertuples()
    ]
    lines.append(f"Lowest summed BIC: {joined(lowest_bic(comparison))}.")
    return [f"  {line}" for line in (*lines, *_cautions(tables), *remarks)]


def _recovered(tables: Tables) -> pd.Series:
    return tables["model_recovery"].query("true_model == model").set_index("model")["share"]


def _cautions(tables: Tables) -> Iterator[str]:
    recovered, parameters = _recovered(tables), tables["parameter_recovery"]
    if missed := joined(map(model_label, recovered.index[recovered < POORLY_RECOVERED])):
        yield f"Seldom picked in data simulated from them, so hard to detect: {missed}."
    if poor := joined(
        f"{parameter_symbol(row.parameter)} of {model_label(row.model)} ({number(row.spearman)})"
        for row in parameters[parameters["spearman"].round(2) < POORLY_RECOVERED].itertuples()
    ):
        yield f"Poorly recovered in simulation, by Spearman's ρ: {poor}."
    for (problem, action), rows in tables["quality"].groupby(["problem", "action"], sort=False):
        if problem == MISSED:
            yield f"Skipped: {counted(int(rows['trials'].sum()), 'missed response')}."
        else:
            about = (
                row["participant"] if is_missing(row["detail"]) else row["detail"]
                for row in rows.to_dict("records")
            )
            yield f"{problem[0].upper()}{problem[1:]} ({action}): {listed(about, MOST_NAMES)}."
