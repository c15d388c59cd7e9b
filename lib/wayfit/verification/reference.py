"""The reference file: a run's key numbers, with what they were made from."""

import glob
from pathlib import Path, PureWindowsPath
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from wayfit.config.safe_yaml import BoundedLoader
from wayfit.errors import InputError
from wayfit.running.files import write_text
from wayfit.running.installation import WORKFLOW
from wayfit.verification.private import shareable, shareable_hashes

Value = float | str
Rows = dict[str, dict[str, Value]]
FORMAT = 2
HEADER = "# Written by `wayfit freeze`, and read by `wayfit verify`.\n"


class Reference(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: int = 1
    """Version 0.1.0 wrote none."""
    run: dict[str, Any]
    """As in provenance.json."""
    numbers: dict[str, Rows]
    """By table, row and column."""


def own_path(name: str) -> Path:
    return Path("reference", f"{name}.yaml")


def find_reference(name: str) -> Path:
    """The one in the working folder, or else the one that comes with wayfit."""
    for path in (own_path(name), WORKFLOW / own_path(name)):
        if path.is_file():
            return path
    raise InputError(
        f"There is no reference to verify against: {own_path(name).resolve()} is missing. "
        "The study's author makes it with the target `freeze`."
    )


def free_path(name: str) -> Path:
    if own_path(name).exists():
        raise InputError(
            f"{own_path(name)} is already frozen. Check it with the target `verify`, or delete it to freeze anew."
        )
    return own_path(name)


def write_reference(reference: Reference, path: Path) -> None:
    text = yaml.safe_dump(
        reference.model_dump() | {"format": FORMAT},
        default_flow_style=None,
        sort_keys=False,
        allow_unicode=True,
        width=1000,
    )
    write_text(HEADER + text, path)


def read_reference(path: Path) -> Reference:
    try:
        stored = yaml.load(path.read_bytes(), BoundedLoader)
        if isinstance(stored, dict) and isinstance(stored.get("format"), int) and stored["format"] > FORMAT:
            raise InputError(f"{path} was frozen by a newer wayfit. Upgrade wayfit to verify against it.")
        reference = Reference.model_validate(stored)
    except (yaml.YAMLError, ValidationError) as error:
        raise InputError(f"{path} is not a reference as the target `freeze` writes it: {error}") from None
    return _from_format_1(reference) if reference.format == 1 else reference


def _from_format_1(reference: Reference) -> Reference:
    """It had the config as it was, and a hash for each file that a pattern matched."""
    config, inputs = reference.run.get("config", {}), dict(reference.run.get("inputs", {}))
    tables = [*(config.get("data") or {}).values()]
    tables += [(config.get(study) or {}).get("data") for study in ("relearning", "observer")]
    patterns = [
        text for text in tables if isinstance(text, str) and glob.has_magic(text) and text not in inputs
    ]
    hashes: dict[str, list[str]] = {}
    for name, digest in inputs.items():
        matching = (
            pattern for pattern in patterns if PureWindowsPath(name).match(pattern.removeprefix("~/"))
        )
        hashes.setdefault(name if name in tables else next(matching, name), []).append(digest)
    run = reference.run | {"config": shareable(config), "inputs": shareable_hashes(hashes.items())}
    return Reference(format=FORMAT, run=run, numbers=reference.numbers)
