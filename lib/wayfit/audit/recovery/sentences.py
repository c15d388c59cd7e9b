"""What recovery and confusion mean for this study."""

from collections.abc import Iterator

import pandas as pd

from wayfit.audit.tasks import Tables
from wayfit.config.schema import Config
from wayfit.words.labels import model_label, parameter_symbol
from wayfit.words.numbers import counted, joined, number, percent, r_text
from wayfit.words.passage import Passage

WELL_RECOVERED = 0.7
METHODS = (
    "Simulated agents with known parameters walked the participants' own trials and were refitted, by their own "
    "model for parameter recovery and by every model for model recovery (Wilson & Collins, 2019)."
)


def passages(tables: Tables, config: Config) -> list[Passage]:
    hybrid = tables["recovery"].query("model == 'hybrid'")
    sentences = [
        *_on_parameters(hybrid),
        *_on_models(tables["confusion"]),
        *_on_tradeoffs(tables["tradeoffs"]),
    ]
    return [Passage("recovery", _answer(hybrid), sentences, METHODS)]


def _answer(hybrid: pd.DataFrame) -> str:
    measured = hybrid.dropna(subset="r")
    if measured.empty:
        return "This study cannot show whether one participant's fitted parameters are to be trusted."
    is_good = (measured["r"] >= WELL_RECOVERED).groupby(measured["parameter"], sort=False)
    always, ever = is_good.all(), is_good.any()
    kinds = {"well": always, "well in some phases only": ever & ~always, "poorly": ~ever}
    clauses = [
        f"{joined(map(parameter_symbol, which.index[which]))} {how}"
        for how, which in kinds.items()
        if which.any()
    ]
    return f"In simulation, one participant's fit of the hybrid recovers {', and '.join(clauses)}."


def _on_parameters(hybrid: pd.DataFrame) -> Iterator[str]:
    if hybrid.empty:
        yield "The hybrid has no free parameter to recover."
    for phase, part in hybrid.groupby("phase", sort=False):
        symbols = part["parameter"].map(parameter_symbol)
        if part["r"].isna().all():
            errors = joined(
                f"{number(error)} for {symbol}" for symbol, error in zip(symbols, part["rmse"], strict=True)
            )
            yield (
                f"In phase {phase}, true and fitted values cannot be correlated, as {part['undefined'].iloc[0]}; "
                f"the hybrid's root-mean-square errors were {errors}."
            )
            continue
        stated, is_good = symbols + " (" + part["r"].map(r_text) + ")", part["r"] >= WELL_RECOVERED
        kinds = {"well": stated[is_good], "poorly": stated[~is_good]}
        clauses = [f"{joined(names)} {how}" for how, names in kinds.items() if len(names)]
        yield f"In phase {phase}, the hybrid recovered {', but '.join(clauses)}."
    if (hybrid["truth"] == "fits").any() and hybrid["r"].notna().any():
        yield "The agents took the participants' fits, which spread wider than the truth, so these r are optimistic."


def _on_models(confusion: pd.DataFrame) -> Iterator[str]:
    for phase, part in confusion.groupby("phase", sort=False):
        right = part[part["true_model"] == part["best_model"]].set_index("true_model")["share"]
        missed = joined(map(model_label, right.index[right < 0.5]))
        agents = counted(part["n_agents"].max(), "simulated agent")
        yield (
            f"In phase {phase}, with up to {agents} of a model, one agent's BIC picked its true model "
            f"{percent(right.mean())} of the time on average, and for {percent(right['hybrid'])} of hybrid agents"
            f"{f'; it mostly missed {missed}' if missed else ''}."
        )


def _on_tradeoffs(tradeoffs: pd.DataFrame) -> Iterator[str]:
    traded = tradeoffs[tradeoffs["model"] == "hybrid"].dropna(subset="r_errors")
    if len(traded):
        worst = traded.iloc[traded["r_errors"].abs().argmax()]
        pair = joined(parameter_symbol(worst[name]) for name in ("parameter_a", "parameter_b"))
        link = f"{r_text(worst['r_errors'])} in phase {worst['phase']}"
        yield f"The errors in {pair} were the most closely linked ({link})."
