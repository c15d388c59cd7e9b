"""The reference file: a run's key numbers, with what they were made from."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from wayfit.errors import InputError
from wayfit.running.files import write_text
from wayfit.running.installation import WORKFLOW

Value = float | str
Rows = dict[str, dict[str, Value]]
HEADER = "# Written by `wayfit freeze`, and read by `wayfit verify`.\n"


class Reference(BaseModel):
    model_config = ConfigDict(defer_build=True)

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
        reference.model_dump(), default_flow_style=None, sort_keys=False, allow_unicode=True, width=1000
    )
    write_text(HEADER + text, path)


def read_reference(path: Path) -> Reference:
    try:
        return Reference.model_validate(yaml.safe_load(path.read_bytes()))
    except (yaml.YAMLError, ValidationError) as error:
        raise InputError(f"{path} is not a reference as the target `freeze` writes it: {error}") from None
