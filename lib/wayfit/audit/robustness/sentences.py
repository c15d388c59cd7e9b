"""How the paper's analysis fares under other choices of method."""

import re
from collections.abc import Iterator

import pandas as pd

from wayfit.audit.tasks import Tables
from wayfit.config.schema import Config
from wayfit.stats.published import NOT_APPLICABLE, REPRODUCED, UNDEFINED
from wayfit.words.labels import model_label, parameter_symbol
from wayfit.words.numbers import counted, joined, number, percent
from wayfit.words.passage import Passage

USUALLY = 0.8
_KEY_LABELS = {
    "carry": "with another way to carry values between phases",
    "cell_size": "with another size of cell",
}
METHODS = "The paper's five models were refitted, and its tests repeated, with one choice of method changed at a time."


def passages(tables: Tables, config: Config) -> list[Passage]:
    survival, variants = tables["survival"], tables["robustness_variants"]
    applied = counted(variants["applies"].sum() - 1, "variant")
    tested = survival[~survival["verdict"].isin([NOT_APPLICABLE, UNDEFINED])]
    on_findings, omega = [], tables["robustness_estimates"].groupby("phase")["hybrid_omega"]
    shift = (omega.max() - omega.min()).max()
    answer = (
        ""
        if pd.isna(shift)
        else f"Over {applied} of the method, a phase's mean fitted ω varies by up to {number(shift)}."
    )
    # A study without the paper's phases shares only its choice of TD model.
    if len(tested) > 1:
        kept = (tested["n_same"] == tested["n_variants"]).sum()
        answer = (
            f"By the paper's method, {kept} of {len(tested)} findings keep their verdict in all {applied}."
        )
        on_findings = [answer, *_on_fragile(tested), *_on_cohorts(survival)]
    sentences = [
        *on_findings,
        *_on_estimates(tables["robustness_estimates"], applied),
        *_on_untried(variants),
    ]
    return [Passage("robustness", answer, sentences, METHODS)]


def finding_label(finding: str) -> str:
    """A finding's name, with the labels of its models and parameters."""
    finding = re.sub(r"omega|theta", lambda name: parameter_symbol(name[0]), finding)
    return re.sub(r"(\w+) vs (\w+)", lambda pair: " against ".join(map(model_label, pair.groups())), finding)


def _on_fragile(tested: pd.DataFrame) -> Iterator[str]:
    fragile = tested[(tested["verdict"] == REPRODUCED) & (tested["n_same"] < tested["n_variants"])]
    if len(fragile):
        yield f"These were reproduced, but not under every variant: {_named(fragile)}."
    yield "An artefact of fitting can survive every variant, so this does not show that a finding is true."


def _on_cohorts(survival: pd.DataFrame) -> Iterator[str]:
    if len(tried := survival[survival["n_cohorts"] > 0]):
        share = tried["share_of_cohorts"]
        yield (
            f"In {counted(tried['n_cohorts'].max(), 'fresh simulated cohort')}, the paper's method reproduced "
            f"{(share >= USUALLY).sum()} of {counted(len(tried), 'finding')} at least {percent(USUALLY)} of the "
            f"time, and {(share == 0).sum()} never."
        )
        if len(chancy := tried[(tried["verdict"] == REPRODUCED) & (share < USUALLY)]):
            yield f"These were reproduced here, but less often than that: {_named(chancy)}."


def _on_estimates(estimates: pd.DataFrame, applied: str) -> Iterator[str]:
    for phase, part in estimates.groupby("phase", sort=False):
        winners, omega = part["best_model"].unique(), part["hybrid_omega"]
        span = f"the separate fits' mean ω ran from {number(omega.min())} to {number(omega.max())}"
        if part["share_omega_unidentified"].iloc[0] > 0.5:
            span = "ω was mostly not identified"
        yield (
            f"In phase {phase}, over {applied}, {span}, and the lowest summed BIC of the paper's five models was "
            f"{'always ' if len(winners) == 1 else ''}that of {joined(map(model_label, winners), 'or')}."
        )


def _on_untried(variants: pd.DataFrame) -> Iterator[str]:
    for reason, part in variants[~variants["applies"]].groupby("reason", sort=False):
        keys = part["variant"].str.partition(":")[0].unique()
        yield f"There was no variant {joined(_KEY_LABELS.get(key, key) for key in keys)}, as {reason}."


def _named(findings: pd.DataFrame) -> str:
    return "; ".join(map(finding_label, findings["finding"]))
