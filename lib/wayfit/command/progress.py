"""How far a run has come: a bar on a terminal, and a few plain lines in a file or a pipe."""

from collections.abc import Mapping

import rich.progress
from rich.console import Console
from rich.table import Column

PLAIN_LINES = 4


class Progress:
    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        self._bar = rich.progress.Progress(
            rich.progress.BarColumn(bar_width=24),
            rich.progress.MofNCompleteColumn(),
            rich.progress.TimeElapsedColumn(),
            rich.progress.TextColumn(
                "{task.description}", markup=False, table_column=Column(no_wrap=True, ratio=1)
            ),
            console=self._console,
            expand=True,
            transient=True,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("Starting")
        self._steps: dict[int, str] = {}
        self._done = self._total = 0

    def start(self, total: int) -> None:
        self._total = total
        self._bar.reset(self._task, total=total)
        if self._console.is_interactive:
            self._bar.start()
        else:
            self.say(f"Running {total} {'step' if total == 1 else 'steps'}.")

    def began(self, job: int, rule: str, wildcards: Mapping[str, str]) -> None:
        about = [value for name, value in wildcards.items() if name not in ("shard", "shards")]
        self._steps[job] = ": ".join([rule.replace("_", " ").capitalize(), *about])
        self._show()

    def finished(self, job: int) -> None:
        self._steps.pop(job, None)
        self._done += 1
        self._show()
        passed, before = (done * PLAIN_LINES // max(self._total, 1) for done in (self._done, self._done - 1))
        if not self._console.is_interactive and passed > before and self._total > 2 * PLAIN_LINES:
            self.say(f"{self._done} of {self._total} steps are done.")

    def say(self, text: str) -> None:
        self._console.print(text, emoji=False)

    def stop(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()

    def _show(self) -> None:
        """The step that has run longest is the one that the user is waiting for."""
        self._bar.update(self._task, completed=self._done, description=next(iter(self._steps.values()), ""))
