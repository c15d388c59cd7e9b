"""What happens around Snakemake's run: the results are made current before it, and the user is told after it."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from snakemake.logging import logger
from snakemake.settings.enums import RerunTrigger
from snakemake.workflow import Workflow
from snakemake_interface_scheduler_plugins.registry import SchedulerPluginRegistry

from wayfit.errors import InputError
from wayfit.running.locks import locking
from wayfit.running.notices import DISK_IS_FULL, Notice, disk_is_full, plain_message, take_notices
from wayfit.running.outdated import Results, worth_mentioning
from wayfit.running.recipes import Recipes
from wayfit.running.rules import complete_rules
from wayfit.running.warm import warm_start
from wayfit.running.watched import note_watched, watch


def manage_run(workflow: Workflow, results: str) -> None:
    """Snakemake's own hooks come too late to decide what runs, and are skipped when it finds nothing to do."""
    recipes = complete_rules(workflow, results)
    if workflow.is_main_process:
        workflow.execute = partial(_execute, workflow, recipes, Path(results), workflow.execute)


def _execute(workflow: Workflow, recipes: Recipes, folder: Path, execute: Any, **arguments: Any) -> None:
    executor, settings = arguments["executor_plugin"].common_settings, workflow.dag_settings
    asked_for = recipes.of_targets(settings.targets or [workflow.default_target])
    present = recipes.of_everything() | asked_for
    # The records do the work of Snakemake's own notes, which do not travel with the results.
    settings.rerun_triggers = frozenset([RerunTrigger.MTIME])
    settings.force_incomplete = workflow.execution_settings.ignore_incomplete = True
    # Every job takes one core, which leaves nothing for the default scheduler's solver to gain.
    arguments["scheduler_plugin"] = SchedulerPluginRegistry().get_plugin("greedy")
    arguments["scheduler_settings"] = arguments["greedy_scheduler_settings"]
    try:
        if executor.dryrun_exec or executor.touch_exec:
            stale = [f"{folder.as_posix()}/{path}" for path in Results(folder, present).stale]
            needed = {path for recipe in asked_for.values() for path in recipe.outputs}
            settings.forcerun = {*settings.forcerun, *needed.intersection(stale)}
            execute(**arguments)
            return
        with _locked(workflow, folder), warm_start(workflow, executor.local_exec):
            # A cluster's nodes read the config again.
            for file in [] if executor.local_exec else workflow.config_settings.configfiles:
                watch(file)
            _run(workflow, Results(folder, present), partial(execute, **arguments))
    except (InputError, OSError) as error:
        if not (message := plain_message(error)):
            raise
        _conclude(workflow, [message], failed=True)


def _run(workflow: Workflow, results: Results, execute: Callable[[], None]) -> None:
    take_notices(results.folder)  # those of a run that was killed
    note_watched(results.folder)
    results.tidy()
    interrupts = _note_interrupts()
    try:
        execute()
    except Exception:
        notices = take_notices(results.folder)
        if not notices and disk_is_full(results.folder):
            notices = [Notice(DISK_IS_FULL)]
        if any(notice.refuses_input for notice in notices) or not (notices or results.has_new_results()):
            results.undo()
        if interrupts or getattr(workflow.scheduler, "_user_kill", None):
            notices = [
                Notice(
                    "The run was stopped. Finished jobs are kept, and the same command goes on from there."
                )
            ]
        if not notices:
            raise
        _conclude(workflow, [*_movements(results), *(notice.text for notice in notices)], failed=True)
    told = [notice.text for notice in take_notices(results.folder)]
    outputs = [Path(path) for job in workflow.dag.jobs for path in job.output]
    # A job with no output, such as `verify`, has its notice for a result.
    if all(job.output for job in workflow.dag.jobs if job.rule.script):
        told += _findings(results.folder, outputs)
    _conclude(workflow, [*_movements(results), *told], failed=False)


def _note_interrupts() -> list[int]:
    """Snakemake reports Ctrl-C as it does a failed job."""
    noted: list[int] = []

    def interrupt(number: int, _: object) -> None:
        noted.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        with suppress(ValueError):  # only the main thread gets signals
            signal.signal(signal.SIGINT, interrupt)
    return noted


@contextmanager
def _locked(workflow: Workflow, folder: Path) -> Iterator[None]:
    """Snakemake's lock outlives a run that is killed, so it serves only on a disk that has no other."""
    if not workflow.execution_settings.lock:
        yield
        return
    with locking(Path(".snakemake", f"{folder.name}.lock"), patience=0) as state:
        if state == "busy":
            raise InputError(f"Another run is writing to {folder.resolve()}. Wait for it, or stop it.")
        workflow.execution_settings.lock = state == "unavailable"
        yield


def _movements(results: Results) -> Iterator[str]:
    if results.moved_to and (stale := worth_mentioning(results.stale)):
        yield f"Moved {_listed(stale)} to {results.moved_to}, as they were not made from the present inputs."
    if restored := worth_mentioning(results.restored):
        yield f"Brought {_listed(restored)} back from outdated/, as they match the present inputs."


def _listed(paths: list[str]) -> str:
    places = list(dict.fromkeys("".join(path.partition("/")[:2]) for path in sorted(paths)))
    return f"{len(paths)} earlier {'result' if len(paths) == 1 else 'results'} ({', '.join(places)})"


def _findings(folder: Path, outputs: list[Path]) -> list[str]:
    """Only what this run was asked for."""
    summaries = sorted(
        (path for path in outputs if path.name.endswith("summary.txt")), key=lambda path: len(str(path))
    )
    shown = [folder / "answers.txt"] if folder / "answers.txt" in outputs else summaries
    where = f"The results are in {folder.resolve()}"
    if folder / "report.html" in outputs:
        where += f"\nThe report is {folder.resolve() / 'report.html'}"
    return [*(path.read_text(encoding="utf-8") for path in shown), where]


def _conclude(workflow: Workflow, paragraphs: list[str], *, failed: bool) -> None:
    """Says these things last, once Snakemake has nothing more to say."""
    logger.info("", extra={"concluded": True})
    workflow.logger_manager.stop()
    print("", "\n\n".join(text.strip("\n") for text in paragraphs), sep="\n", file=sys.stderr)
    if failed:
        sys.exit(1)
