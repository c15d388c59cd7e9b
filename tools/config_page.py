"""Write docs/config.md from the config's schema: python tools/config_page.py"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic_core import to_jsonable_python

from wayfit.config.load import subsections
from wayfit.config.schema import Config
from wayfit.config.section import Section

PAGE = Path(__file__).parents[1] / "docs" / "config.md"
MARKERS: dict[Any, str] = {list: "[]", dict: ".NAME"}
INTRODUCTION = """# The config

<!-- Written by tools/config_page.py. Edit the schema in lib/wayfit/config instead. -->

A config is one YAML file. This is a whole one:

```yaml
name: my-study
data:
  steps: steps.csv
  doors: doors.csv
```

It takes the defaults below, and nothing about the paper's maze, cohort or companion studies. Unknown keys are
refused. Paths are relative to the working directory, or absolute, and `~` works. Values are read as the key
needs them, so `010` and `no` stay names and `1e-6` is a number. `--config key=value` replaces single keys.
"""


def choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for argument in get_args(annotation) for choice in choices(argument)]


def rows(section: type[Section], prefix: str = "") -> Iterator[tuple[str, str, str]]:
    for name, field in section.model_fields.items():
        key, inner = prefix + (field.alias or name), next(subsections(field.annotation), None)
        meaning = " ".join((field.description or "").split())
        if valid := choices(field.annotation):
            meaning += f" Values: {', '.join(f'`{choice}`' for choice in valid)}."
        default = "required"
        if not field.is_required():
            value = field.get_default(call_default_factory=True)
            default = "" if isinstance(value, Section) else f"`{json.dumps(to_jsonable_python(value))}`"
        yield key, default, meaning.replace("<", "&lt;").replace("|", "\\|")
        if inner:
            marker = MARKERS.get(get_origin(field.annotation), "")
            yield from rows(inner, f"{key}{marker}.")


def page() -> str:
    tables: dict[str, list[str]] = {}
    for key, default, meaning in rows(Config):
        heading = f"`{key.split('.')[0]}`" if "." in key else "Top level"
        tables.setdefault(heading, []).append(f"| `{key}` | {default} | {meaning} |\n")
    header = "| Key | Default | Meaning |\n| --- | --- | --- |\n"
    return INTRODUCTION + "".join(
        f"\n## {heading}\n\n{header}{''.join(lines)}" for heading, lines in tables.items()
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
