"""A script's view of its job: what the rule gave it, and how to load and save that."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

lazy import pandas as pd  # loading it takes longer than some jobs do

from wayfit.errors import InputError
from wayfit.running.files import write_text
from wayfit.running.log import logging_to
from wayfit.running.notices import Notice, account_of, leave_notice
from wayfit.running.records import write_record
lazy from wayfit.study.store import load_study
lazy from wayfit.study.study import Study
lazy from wayfit.tables.results import is_simulated, read_result, write_result


class Job:
    def __init__(self, snakemake: Any) -> None:
        self.input, self.output = snakemake.input, snakemake.output
        self.params, self.wildcards = snakemake.params, snakemake.wildcards
        self.results = Path(self.params.recipe["results"])
        self.shard = int(self.wildcards.get("shard", 1)) - 1
        self.shards = int(self.wildcards.get("shards", 1))
        # Whatever is made from simulated data says so. Loading such data sets this.
        self.simulated = False

    def study(self, *, sharded: bool = False) -> Study:
        """The input called `study`: all of it, or the participants of this job's shard."""
        study = load_study(self.input.study, *((self.shard, self.shards) if sharded else ()))
        self.simulated |= study.simulated
        return study

    def parts(self, name: str) -> list[pd.DataFrame]:
        """Each file of the input with this name."""
        paths = self.input[name]
        tables = [read_result(path) for path in ([paths] if isinstance(paths, str) else paths)]
        self.simulated |= any(map(is_simulated, tables))
        return tables

    def table(self, name: str) -> pd.DataFrame:
        """The input with this name. Several files, such as shards, are joined."""
        parts = self.parts(name)
        # An empty file has lost its columns' types.
        return pd.concat([part for part in parts if len(part)] or parts[:1], ignore_index=True)

    def tables(self) -> dict[str, pd.DataFrame]:
        """Every named input that is a table."""
        first = {
            name: paths if isinstance(paths, str) else paths[0] for name, paths in self.input.items() if paths
        }
        return {name: self.table(name) for name, path in first.items() if path.endswith(".csv")}

    def save(self, **results: pd.DataFrame | str) -> None:
        """Each table or text, as the output with its name."""
        for name, result in results.items():
            if isinstance(result, str):
                write_text(result, self.output[name])
            else:
                write_result(result, self.output[name], simulated=self.simulated)

    def tell(self, text: str) -> None:
        """Shown at the end of the run."""
        leave_notice(Notice(text), self.results, self.params.recipe["key"])


@contextmanager
def running(snakemake: Any) -> Iterator[Job]:
    """Wraps a script: keeps its log, records what it made, and passes on why it failed."""
    job, recipe = Job(snakemake), snakemake.params.recipe
    log, *kept_on_failure = snakemake.log
    gc.freeze()  # the imports are here to stay: searching them for garbage costs a job a fifth of a second
    try:
        with logging_to(log):
            try:
                yield job
            finally:
                if kept_on_failure:
                    write_record(snakemake.rule, recipe, kept_on_failure, [log])
            if job.output:
                write_record(snakemake.rule, recipe, job.output, [log])
    except Exception as error:
        refuses_input = isinstance(error, InputError) and bool(job.output)
        leave_notice(Notice(account_of(error, snakemake.rule), refuses_input), job.results, recipe["key"])
        sys.exit(1)
    gc.freeze()
