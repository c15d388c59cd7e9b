"""Fits of several models as one table, and the choice among the TD models."""

from collections.abc import Iterable, Sequence

import pandas as pd

from wayfit.errors import InputError
from wayfit.models.names import PAPER_MODELS, TD_MODELS
from wayfit.stats.criteria import bic

PAPER_PARAMETERS = ["alpha", "theta", "lambda", "omega"]
FIT_KEYS = ["participant", "phase", "model"]
FIT_STATISTICS = ["nll", "k", "n_choices", "n_trials", "bic", "chance_nll", "at_bound", "unidentified"]
MADE_WITH = ["td_model", "bic_n"]


def gather_fits(parts: Iterable[pd.DataFrame], bic_n: str, phases: Sequence[str] = ()) -> pd.DataFrame:
    """One table with BIC, by phase in the given order, then by model, with the paper's five first.

    Give everyone's fits. Each row then says which TD model they select, so that a part of the table still knows.
    """
    filled = [part for part in parts if len(part)]
    if not filled:
        raise InputError(
            "There is nothing to fit: no free or probe trial with a goal has a move out of a room with two or "
            "more open doors."
        )
    fits = pd.concat(filled, ignore_index=True)
    fits["bic"] = bic(fits["nll"], fits["k"], fits[f"n_{bic_n}"])
    first, last = [*FIT_KEYS, *PAPER_PARAMETERS], [*FIT_STATISTICS, *MADE_WITH]
    further = [name for name in fits if name not in (*first, *last, "data_source")]
    fits = fits.reindex(columns=[*first, *further, *last])
    has_td_models = set(TD_MODELS) <= set(fits["model"].unique())
    fits["td_model"] = selected_model(select_td_model(fits)) if has_td_models else ""
    fits["bic_n"] = bic_n
    fits[["at_bound", "unidentified"]] = (
        fits[["at_bound", "unidentified"]].astype(object).fillna("").astype(str)
    )
    models = pd.Index([*PAPER_MODELS, *fits["model"].unique()]).unique()
    order = pd.DataFrame(
        {"phase": pd.Index(phases).get_indexer(fits["phase"]), "model": models.get_indexer(fits["model"])}
    )
    return fits.iloc[order.sort_values(["phase", "model"], kind="stable").index].reset_index(drop=True)


def select_td_model(fits: pd.DataFrame) -> pd.DataFrame:
    """model, bic, selected: the lowest BIC summed over participants and phases wins, and the earlier of a tie."""
    summed = fits.groupby("model")["bic"].sum().reindex(TD_MODELS)
    return pd.DataFrame(
        {"model": TD_MODELS, "bic": summed.to_numpy(), "selected": summed.index == summed.idxmin()}
    )


def selected_model(selection: pd.DataFrame) -> str:
    return selection.loc[selection["selected"], "model"].item()


def td_model_of(fits: pd.DataFrame) -> str:
    """The TD model that these gathered fits' hybrid is built on, whichever participants are left in them."""
    return fits["td_model"].iloc[0]
