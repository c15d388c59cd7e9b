"""Config files to a checked `Config`, with plain messages for what is wrong."""

import difflib
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from wayfit.config.safe_yaml import TextLoader
from wayfit.config.schema import Config
from wayfit.config.section import Section
from wayfit.errors import InputError

MOST_PROBLEMS = 20
_BRIEFLY = reprlib.Repr()
_BRIEFLY.maxlevel, _BRIEFLY.maxstring = 2, 200


def load_config(paths: Sequence[str | Path], overrides: Mapping[str, Any] | None = None) -> Config:
    """Later files, and then `overrides`, replace single keys of earlier ones."""
    merged: dict[str, Any] = {}
    for layer in [*map(_read_yaml, paths), overrides or {}]:
        merged = _merge(merged, layer)
    for study in ("relearning", "observer"):
        if merged.get(study, {}) is None and study not in (overrides or {}):
            raise InputError(
                f"`{study}` is empty. Write `{study}: {{}}` to simulate that study, or remove the line."
            )
    return check_section(Config, merged, where=", ".join(map(str, paths)))


def read_overrides(entries: Sequence[str] | None) -> dict[str, Any]:
    """Those of `--config KEY=VALUE`, as typed. Snakemake's own reading makes 1.1 of `name=1.10`."""
    overrides: dict[str, Any] = {}
    for entry in entries or []:
        key, equals, text = entry.partition("=")
        if not (key and equals):
            raise InputError("--config takes KEY=VALUE, as in `--config seed=2`.")
        try:
            overrides = _merge(overrides, {key: yaml.load(text, TextLoader)})
        except yaml.YAMLError as error:
            raise InputError(f"Cannot read `--config {key}=...`: {error}") from None
    return overrides


def check_section[SomeSection: Section](
    section: type[SomeSection], values: Any, where: str = "the settings"
) -> SomeSection:
    try:
        return section.model_validate(values)
    except ValidationError as error:
        problems = dict.fromkeys(_explain(section, problem) for problem in error.errors()[:MOST_PROBLEMS])
        raise InputError("\n  ".join([f"Please correct {where}:", *problems])) from None


def subsections(annotation: Any) -> Iterator[type[Section]]:
    """The sections that a key of this type can hold."""
    if isinstance(annotation, type) and issubclass(annotation, Section):
        yield annotation
    for argument in get_args(annotation):
        yield from subsections(argument)


def _read_yaml(path: str | Path) -> dict[str, Any]:
    try:
        with Path(path).expanduser().open("rb") as file:
            values = yaml.load(file, TextLoader)
    except OSError as error:
        raise InputError(f"Cannot read the config {path}: {error}") from None
    except yaml.YAMLError as error:
        advice = "If it was pasted, look for tabs, no-break spaces and a Markdown fence (```)."
        raise InputError(f"Cannot read the config {path}: {error}\n{advice}") from None
    if not isinstance(values, dict):
        raise InputError(f"{path} should hold keys and values, starting with `name: my-study`.")
    return values


def _merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merge(base[key], value) if nested else value
    return merged


def _explain(section: type[Section], problem: ErrorDetails) -> str:
    # pydantic puts the branches of a union, such as `dict[str,str]`, among the keys.
    keys = [key for key in problem["loc"] if "[" not in str(key) and key not in ("str", "int", "float")]
    name = ".".join(str(key + 1) if isinstance(key, int) else key for key in keys)
    given = _BRIEFLY.repr(problem["input"])
    if problem["type"] == "missing":
        return f"`{name}` is missing."
    if problem["type"] == "extra_forbidden":
        valid = _keys_at(section, keys[:-1])
        guess = "".join(
            f" Did you mean `{key}`?" for key in difflib.get_close_matches(str(keys[-1]), valid, 1)
        )
        return f"`{name}` is not a key.{guess} Valid keys here: {', '.join(valid)}."
    if problem["type"] == "model_type":
        return f"`{name}` is {given}, but should hold the keys {', '.join(_keys_at(section, keys))}."
    message = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if not name:
        return f"{message}."
    if isinstance(problem["input"], Mapping):
        return f"`{name}`: {message}."
    return f"`{name}` is {given}: {message}."


def _keys_at(section: type[Section], keys: Sequence[str | int]) -> list[str]:
    for key in keys:
        if key in section.model_fields:
            section = next(subsections(section.model_fields[str(key)].annotation), section)
    return [field.alias or name for name, field in section.model_fields.items()]
