"""Every check's sentences, as a table and as a short text."""

import textwrap
from collections.abc import Mapping

import pandas as pd

from wayfit.audit.catalogue import CHECKS
from wayfit.config.schema import Config


def summarise_audit(
    results: Mapping[str, pd.DataFrame], config: Config, *, simulated: bool
) -> tuple[pd.DataFrame, str]:
    """`results` has the checks' tables under their paths."""
    passages = [passage for check in CHECKS for passage in check.passages(results, config)]
    sentences = pd.DataFrame(
        {"part": passage.topic, "sentence": sentence}
        for passage in passages
        for sentence in passage.sentences
    )
    title = f"Audit{' of the simulated study' if simulated else ''} (in full: audit/checks_sentences.csv)"
    lines = [
        textwrap.fill(f"- {passage.answer or passage.sentences[0]}", 110, subsequent_indent="  ")
        for passage in passages
    ]
    return sentences, "\n".join([title, *lines, ""])
