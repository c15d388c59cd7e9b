"""What the report is made from."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from wayfit.config.schema import Config
from wayfit.report.tables import sources_of
from wayfit.tables.results import is_simulated, read_result


@dataclass(frozen=True)
class Results:
    config: Config
    folder: Path
    tables: dict[str, pd.DataFrame]
    summaries: dict[str, str]
    """Both are by their path under the folder."""

    def is_simulated(self, source: str) -> bool:
        return is_simulated(self.tables[source])

    def rows(self, source: str, **wanted: object) -> list[dict]:
        """Those that have these values."""
        return [row for row in self.tables[source].to_dict("records") if wanted.items() <= row.items()]


def load_results(config: Config, folder: str | Path) -> Results:
    paths = {source: Path(folder) / source for source in sources_of(config)}
    tables = {source: read_result(path) for source, path in paths.items() if path.suffix == ".csv"}
    summaries = {
        source: path.read_text(encoding="utf-8") for source, path in paths.items() if source not in tables
    }
    return Results(config, Path(folder), tables, summaries)
