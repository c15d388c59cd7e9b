"""What the report is made from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from wayfit.config.schema import Config
from wayfit.fitting.fitted import FittedStudy
from wayfit.stats.membership import groups_in
from wayfit.study.store import load_study
from wayfit.tables.results import is_simulated, read_result

Tables = Mapping[str, pd.DataFrame]
"""Result tables by their path under results/<name>/."""


class _TablesOnDisk(Tables):
    """Each is read when it is first wanted, as most of the large ones never are."""

    def __init__(self, paths: dict[str, Path]) -> None:
        self._paths = paths
        self._read: dict[str, pd.DataFrame] = {}

    def __getitem__(self, source: str) -> pd.DataFrame:
        if source not in self._read:
            self._read[source] = read_result(self._paths[source])
        return self._read[source]

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


@dataclass(frozen=True)
class Results:
    config: Config
    folder: Path
    tables: Tables

    def is_simulated(self, source: str) -> bool:
        return is_simulated(self.tables[source])

    @cached_property
    def fitted(self) -> FittedStudy:
        study = load_study(self.folder / "work" / "study")
        return FittedStudy(study, self.config.method, self.tables["fits.csv"], self.config.extra_models)

    @cached_property
    def groups(self) -> dict[str, pd.Series]:
        """For each column of groups, the group of each participant who has one."""
        people, names = self.tables["data/participants.csv"], self.fitted.study.participants
        return {column: groups_in(people, column, names) for column in self.config.statistics.groups}

    @cached_property
    def best_models(self) -> dict[str, str]:
        """By phase: the one that the population model names, or else the one with the most evidence."""
        compared = self.tables["population/comparison.csv"]
        widest = compared[(compared["family"] == compared["family"].iloc[-1]) & (compared["phase"] != "")]
        ranked = widest.sort_values(["best", "log_evidence"], kind="stable")
        return dict(zip(ranked["phase"], ranked["model"], strict=True))


def load_results(config: Config, folder: Path, files: Iterable[str | Path]) -> Results:
    """`files` are this run's own: a table that an earlier config left in the folder is not read."""
    paths = [path for path in map(Path, files) if path.suffix == ".csv"]
    return Results(
        config, folder, _TablesOnDisk({path.relative_to(folder).as_posix(): path for path in paths})
    )
