"""An analysis's tables, with what they say."""

from collections.abc import Mapping, Sequence
from html import escape

import pandas as pd

from wayfit.api.dataset import labelled
from wayfit.words.passage import Passage
from wayfit.words.sentences import SIMULATED_DATA

MOST_ROWS = 30


class Results(dict[str, pd.DataFrame]):
    """The tables, under their files' names. Printing it, or ending a notebook's cell with it, says what they mean."""

    def __init__(
        self,
        folder: str,
        tables: Mapping[str, pd.DataFrame],
        passages: Sequence[Passage] = (),
        *,
        simulated: bool = False,
    ) -> None:
        super().__init__({name: labelled(table, simulated) for name, table in tables.items()})
        self.folder = folder
        self.answers = [passage.answer for passage in passages if passage.answer]
        self.sentences = [sentence for passage in passages for sentence in passage.sentences]
        self.simulated = simulated

    def __repr__(self) -> str:
        return "\n".join([*self._lead(), f"Tables: {', '.join(self)}."])

    def _repr_html_(self) -> str:
        folded = {"In full": "".join(f"<p>{escape(sentence)}</p>" for sentence in self.sentences)}
        for name, table in self.items():
            folded[f"{name} ({len(table):,} rows)"] = table.to_html(
                index=False, max_rows=MOST_ROWS, na_rep="", float_format="{:.3g}".format
            )
        lead = (f"<p>{escape(line)}</p>" for line in self._lead())
        rest = (
            f"<details><summary>{escape(title)}</summary>{body}</details>" for title, body in folded.items()
        )
        return "".join([*lead, *rest])

    def _lead(self) -> list[str]:
        return [*(self.answers or self.sentences[:1]), *([SIMULATED_DATA] if self.simulated else [])]
