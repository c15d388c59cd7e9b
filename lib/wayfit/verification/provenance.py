"""provenance.json: all that a run's results depend on."""

import hashlib
import json
import platform
from itertools import chain
from pathlib import Path
from typing import Any

from wayfit.config.schema import Config
from wayfit.errors import InputError
from wayfit.running import installation
from wayfit.running.files import write_text
from wayfit.running.fingerprints import PACKAGE, file_hash
from wayfit.running.watched import data_hashes, model_files
from wayfit.verification.private import shareable, shareable_hashes


def input_hashes(config: Config, results: str) -> dict[str, str]:
    """The SHA-256 of each of the user's tables and models."""
    models = [*config.extra_models, *([config.simulation.model] if config.simulation else [])]
    patterns = [
        *(config.data.files() if config.data else []),
        *(study.data for study in (config.relearning, config.observer) if study and study.data),
        *(file.as_posix() for file in model_files(model for model in models if model.endswith(".py"))),
    ]
    hashes = {pattern: data_hashes([pattern]) for pattern in patterns}
    own_folder = Path(results).resolve()
    for name in chain(*hashes.values()):
        if Path(name).resolve().is_relative_to(own_folder):
            raise InputError(
                f"{name} is in {results}, where the run could overwrite it. "
                "Move it out, or give the config another `name`."
            )
    return shareable_hashes((pattern, list(found.values())) for pattern, found in hashes.items())


def describe_run(config: Config, inputs: dict[str, str]) -> dict[str, Any]:
    """There is no date in it, so that it changes only when the results could."""
    return {
        "version": installation.version(),
        "commit": installation.commit(),
        "code_sha256": _code_hash(),
        "config": shareable(config.model_dump(mode="json")),
        "inputs": inputs,
        "seeds": {"seed": config.seed},
        "packages": installation.package_versions(),
    }


def write_provenance(run: dict[str, Any], path: str) -> None:
    # The job asks again, as under `--sdm conda` its packages are not those of the process that planned it.
    machine = {"packages": installation.package_versions(), "platform": platform.platform()}
    write_text(json.dumps(run | machine, indent=2, ensure_ascii=False) + "\n", path)


def simulates(config: Config) -> bool:
    """Whether any of the config's studies has simulated participants."""
    return bool(config.simulation) or any(
        not study.data for study in (config.relearning, config.observer) if study
    )


def _code_hash() -> str:
    """The same for a checkout and for a wheel built from it."""
    workflow = installation.WORKFLOW
    files = {*PACKAGE.rglob("*.py"), *workflow.glob("scripts/*.py"), *workflow.glob("workflow/rules/*.smk")}
    hashes = sorted(file_hash(file) for file in [*files, workflow / "Snakefile"])
    return hashlib.sha256("".join(hashes).encode()).hexdigest()
