"""The user's arguments as Snakemake needs them, with plain messages for what it would meet with a traceback."""

import difflib
import re
import sys
from argparse import Namespace
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from snakemake.cli import get_argument_parser
from snakemake.common.configfile import load_configfile
from snakemake.exceptions import WorkflowError

from wayfit.command.targets import TARGETS
from wayfit.config.load import load_config, read_overrides
from wayfit.config.schema import Config
from wayfit.errors import InputError
from wayfit.running.installation import WORKFLOW

OWN_CONFIG = WORKFLOW / "config.yaml"
SHOW_JOBS = "--show-jobs"
# These options swallow every word after them. Each test says whether a word, at this place, is really theirs.
_TAKES: dict[tuple[str, ...], Callable[[str, int], bool]] = {
    ("--configfile", "--configfiles"): lambda word, place: (
        place == 0 or word.lower().endswith((".yaml", ".yml", ".json"))
    ),
    ("--config", "-C"): lambda word, place: place == 0 or "=" in word,
    ("--quiet", "-q"): lambda word, _: word in ("progress", "rules", "host", "reason", "all"),
    ("--sdm", "--software-deployment-method"): lambda word, _: word in ("conda", "apptainer", "env-modules"),
}


def for_snakemake(arguments: list[str]) -> list[str]:
    show_jobs = SHOW_JOBS in arguments
    arguments = targets_first([word for word in arguments if word != SHOW_JOBS])
    for place, pair in enumerate(pairwise(arguments), start=1):
        if pair == ("--profile", "slurm") and not Path("slurm").exists():
            arguments[place] = str(WORKFLOW / "workflow" / "profiles" / "slurm")
    parser = get_argument_parser()
    parser.prog, parser.usage = "wayfit", "wayfit [TARGET ...] [options]; `wayfit --help` says more"
    given = parser.parse_args(arguments)
    _check_targets(given.targets or [], _checked_config(given))
    if not given.configfile:
        _mention_unused_config(Path(given.directory or ".") / "config.yaml")
    # On a cluster, --cores would cap the cores of all jobs together.
    settled = given.cores or given.jobs or given.executor or given.profile
    wants_other_output = show_jobs or given.logger or given.verbose or given.quiet is not None or given.dryrun
    return [
        *([] if settled else ["--cores=all"]),
        *([] if wants_other_output else ["--logger=wayfit"]),
        f"--snakefile={WORKFLOW / 'Snakefile'}",
        *arguments,
    ]


def targets_first(arguments: list[str]) -> list[str]:
    """Snakemake would read `paper` in `--configfile my.yaml paper` as a second config."""
    targets: list[str] = []
    others: list[str] = []
    takes, place = None, 0
    for word in arguments:
        if word.startswith("-"):
            takes, place = next((test for names, test in _TAKES.items() if word in names), None), -1
        (targets if takes and place >= 0 and not takes(word, place) else others).append(word)
        place += 1
    return targets + others


def _checked_config(given: Namespace) -> Config:
    config = load_config(given.configfile or [OWN_CONFIG], read_overrides(given.config))
    for path in given.configfile or []:
        try:
            load_configfile(path)
        except (WorkflowError, OSError, ValueError) as error:
            raise InputError(f"Snakemake cannot read {path}. Is it saved as UTF-8? {error}") from None
    return config


def _check_targets(targets: list[str], config: Config) -> None:
    for target in targets:
        if target in TARGETS:
            if (section := TARGETS[target].needs) and getattr(config, section) is None:
                raise InputError(f"The target `{target}` needs a config that has `{section}`.")
        elif target.lower().endswith((".yaml", ".yml")):
            raise InputError(f"To run the study in {target}, write `--configfile {target}`.")
        elif (
            re.fullmatch(r"[\w-]+", target) and target not in _rule_names() and not target.startswith("draw_")
        ):
            close = difflib.get_close_matches(target.lower(), [*TARGETS, "init"], 1)
            guess = "".join(f" Did you mean `wayfit {name}`?" for name in close)
            raise InputError(f"`{target}` is not a target.{guess} The targets are {', '.join(TARGETS)}.")


def _rule_names() -> list[str]:
    files = [WORKFLOW / "Snakefile", *WORKFLOW.glob("workflow/rules/*.smk")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return re.findall(r"\b(?:rule|as) (\w+)(?: with)?:", text)


def _mention_unused_config(nearby: Path) -> None:
    if nearby.is_file() and nearby.read_bytes() != OWN_CONFIG.read_bytes():
        print(
            f"Running the paper's study, on a simulated cohort. For yours, add `--configfile {nearby}`.",
            file=sys.stderr,
        )
