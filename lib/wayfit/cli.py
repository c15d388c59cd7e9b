"""The `wayfit` command: the workflow, run by Snakemake in the current folder."""

import sys
from collections.abc import Sequence
from pathlib import Path

lazy import snakemake.cli  # takes a second, which `--help` and `init` are spared

from wayfit.command.starter import write_starter
from wayfit.command.targets import TARGETS
from wayfit.errors import InputError
from wayfit.running.installation import version
lazy from wayfit.command.arguments import for_snakemake

HELP = """\
usage: wayfit [TARGET ...] [--configfile my.yaml] [--cores N] [Snakemake's other options]
       wayfit init [FOLDER]

Fits, compares and audits reinforcement-learning models of navigation, and writes to results/<name>/.
With no target it makes everything. With no config it runs the paper's study, on a simulated cohort.

targets:
{targets}

commands:
  init        write a commented config and example tables to start from, in FOLDER or here

options:
  --configfile FILE   the study to run
  --config KEY=VALUE  replace a key of the config, as in --config seed=2
  --cores N           how many cores to use (default: all)
  --directory FOLDER  work there: the config's paths and the results are relative to it
  --dry-run           say what would be done
  --show-jobs         print Snakemake's own account of every job, in place of the progress bar
  --version           print wayfit's version
  --help              print this; `snakemake --help` lists the other options"""


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except InputError as error:
        sys.exit(str(error))


def _dispatch(arguments: list[str]) -> None:
    if {"--help", "-h"} & set(arguments) or arguments == ["help"]:
        print(HELP.format(targets="\n".join(f"  {name:<12}{about.makes}" for name, about in TARGETS.items())))
    elif {"--version", "-v"} & set(arguments):
        print(f"wayfit {version()}")
    elif arguments[:1] == ["init"]:
        _init(arguments[1:])
    else:
        snakemake.cli.main(for_snakemake(arguments))


def _init(arguments: list[str]) -> None:
    if len(arguments) > 1 or any(argument.startswith("-") for argument in arguments):
        raise InputError("`wayfit init` takes only a folder, as in `wayfit init my-study`.")
    folder = Path(*arguments).expanduser()
    names = write_starter(folder)
    print(
        f"Wrote {', '.join(names)} in {folder.resolve()}. The walks are simulated: put yours in their place."
    )
    print("In that folder, try:\n  wayfit check --configfile config.yaml\n  wayfit --configfile config.yaml")
