"""provenance.json: all that a run's results depend on."""

import hashlib
import json
import platform
from pathlib import Path
from typing import Any

from wayfit.config.schema import Config
from wayfit.errors import InputError
from wayfit.running import installation
from wayfit.running.files import write_text
from wayfit.running.fingerprints import PACKAGE, file_hash
from wayfit.running.watched import data_hashes, model_files


def input_hashes(config: Config, results: str) -> dict[str, str]:
    """The SHA-256 of each of the user's tables and models."""
    models = [*config.extra_models, *([config.simulation.model] if config.simulation else [])]
    hashes = data_hashes(
        [
            *(config.data.files() if config.data else []),
            *(study.data for study in (config.relearning, config.observer) if study),
        ]
    ) | {str(file): file_hash(file) for file in model_files(model for model in models if model.endswith(".py"))}
    for name in hashes:
        if Path(results).resolve() in Path(name).resolve().parents:
            raise InputError(
                f"{name} is in {results}, where the run could overwrite it. "
                "Move it out, or give the config another `name`."
            )
    return {Path(name).as_posix(): digest for name, digest in hashes.items()}


def describe_run(config: Config, inputs: dict[str, str]) -> dict[str, Any]:
    """There is no date in it, so that it changes only when the results could."""
    return {
        "version": installation.version(),
        "commit": installation.commit(),
        "code_sha256": _code_hash(),
        "config": config.model_dump(mode="json"),
        "inputs": inputs,
        "seeds": {"seed": config.seed},
        "packages": installation.package_versions(),
    }


def write_provenance(run: dict[str, Any], path: str) -> None:
    # The job asks again, as under `--sdm conda` its packages are not those of the process that planned it.
    machine = {"packages": installation.package_versions(), "platform": platform.platform()}
    write_text(json.dumps(run | machine, indent=2, ensure_ascii=False) + "\n", path)


def withdraw_if_outdated(run: dict[str, Any], path: str) -> None:
    """A run of only some targets, or one that fails, must not leave new results beside an old record."""
    if Path(path).is_file():
        recorded = json.loads(Path(path).read_text(encoding="utf-8"))
        if any(recorded.get(key) != value for key, value in run.items()):
            Path(path).unlink()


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
