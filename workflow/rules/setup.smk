# The checked config, and the few names that every rule uses.

import os
import sys
from pathlib import Path

# Under `--sdm conda`, Snakemake may be all that is installed. Jobs inherit this path.
sys.path.append(str(Path(workflow.basedir) / "lib"))

from wayfit.config.load import load_config
from wayfit.errors import InputError
from wayfit.report.figures import FIGURES as LISTED_FIGURES
from wayfit.running import fingerprints, installation

ROOT = Path(workflow.basedir)


def plainly(function, *arguments):
    """Stop on the user's mistake with its message alone."""
    try:
        return function(*arguments)
    except InputError as error:
        print(f"\n{error}\n", file=sys.stderr)
        sys.exit(1)


# There is no `configfile:` directive, which would leak the paper's study into the user's.
CONFIG = plainly(
    load_config,
    workflow.config_settings.configfiles or [ROOT / "config.yaml"],
    workflow.config_settings.config,
)
OUT = f"results/{CONFIG.name}"
WORK = f"{OUT}/work"
LOGS = f"{OUT}/logs"
STUDY = f"{WORK}/study"
ENVIRONMENT = str(ROOT / "envs" / "wayfit.yaml")

# Snakemake does not quote the interpreter's path, so reach one with a space through PATH.
if " " in sys.executable:
    folder, sys.executable = os.path.split(sys.executable)
    os.environ.update(PATH=os.pathsep.join([folder, os.getenv("PATH", "")]))


def code(script):
    """A hash of the script, all of the library that it imports, and the packages' versions."""
    return fingerprints.code_hash(ROOT / "scripts" / f"{script}.py") + installation.packages_hash()


def contents(*patterns):
    """Hashes of the user's files. They stand in for inputs, whose names could hold a wildcard's braces."""
    return given(plainly(fingerprints.data_hashes, patterns))


def given(value):
    """A config section or value as a parameter, out of reach of wildcard expansion."""
    plain = value.model_dump(mode="json") if hasattr(value, "model_dump") else value
    return lambda wildcards: plain


def figure_files(stem):
    """A figure's PDF and PNG. The PNG also goes into `snakemake --report`, if a catalogue lists it."""
    pdf, png = multiext(f"{OUT}/{stem}", ".pdf", ".png")
    if figure := LISTED_FIGURES.get(stem):
        caption = ROOT / "workflow" / "report" / f"{Path(stem).name}.rst"
        labels = {"figure": figure.number, "title": figure.entry.title}
        png = report(png, caption=str(caption), category=figure.category, labels=labels)
    return [pdf, png]


onsuccess:
    # Only this run's summaries: one left by an earlier config could be out of date.
    outputs = {str(path) for job in workflow.dag.jobs for path in job.output}
    for summary in sorted((path for path in outputs if path.endswith("summary.txt")), key=len):
        print(f"\n{Path(summary).read_text(encoding='utf-8')}", file=sys.stderr)
    print(f"The results are in {Path(OUT).resolve()}", file=sys.stderr)
