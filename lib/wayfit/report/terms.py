"""The definition of every model, strategy and parameter that a run has."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wayfit.models.names import model_name
from wayfit.report.results import Results
from wayfit.running.files import find_files
from wayfit.stats.fitted import parameters_of
from wayfit.words import labels

_OF_NAVIGATION = ("goal_pull", "map_weight", "learned_weight", "excessive_distance")
_STATISTICS = {
    "NLL": "the negative log-likelihood of the choices, which is lower for a better fit",
    "BIC": "twice the NLL plus a penalty for each parameter, so that lower is better",
    "Pseudo-R²": "the share of chance's NLL that a model explains, from 0 at chance to 1",
    "Held-out": "of trials that a fit never saw, and was then asked to predict",
    "Population model": "one model of everyone's walks, which allows for the uncertainty in each person's fit",
}


class Term(NamedTuple):
    name: str
    definition: str
    kind: str
    mention: str = ""
    """How a sentence names it, where a reader of the answers would need its definition."""


def terms_of(results: Results) -> list[Term]:
    files = {model_name(entry): entry for entry in results.config.extra_models if entry.endswith(".py")}
    terms = []
    for source in ("fits.csv", "relearning/fits.csv", "observer/fits.csv"):
        if source in results.tables:
            fits, is_navigation = results.tables[source], source == "fits.csv"
            models = [*fits["model"].unique(), *(["model_free"] if is_navigation else [])]
            own = [_model(name, find_files(files[name])[0] if name in files else None) for name in models]
            own += _parameters([*parameters_of(fits), *(_OF_NAVIGATION if is_navigation else ())])
            is_aside = results.config.data and not is_navigation
            terms += [term._replace(mention="") if is_aside else term for term in own]
    terms += [Term(name, definition, "Statistics") for name, definition in _STATISTICS.items()]
    # Two studies can share a parameter.
    return [term for at, term in enumerate(terms) if term[:2] not in [earlier[:2] for earlier in terms[:at]]]


def named_in(texts: Iterable[str], terms: Iterable[Term]) -> list[Term]:
    """The models and symbols that these texts name. "θω" does not name ω, nor "TD(λ)" λ."""
    text = " ".join(texts)
    return [
        term
        for term in terms
        if term.mention and re.search(rf"(?<![\w(]){re.escape(term.mention)}(?![\w(])", text, re.IGNORECASE)
    ]


def _model(name: str, file: Path | None) -> Term:
    label = labels.model_label(name)
    definition = labels.model_definition(name, file) or "your own model, whose file has no docstring"
    return Term(label, definition, "Models", "" if name == "random" else label)


def _parameters(names: Iterable[str]) -> Iterable[Term]:
    for name in names:
        if name in labels.STRATEGIES:
            yield Term(labels.strategy_label(name), labels.strategy_definition(name), "Strategies")
        elif definition := labels.parameter_definition(name):
            yield Term(labels.parameter_label(name), definition, "Parameters", labels.parameter_symbol(name))
