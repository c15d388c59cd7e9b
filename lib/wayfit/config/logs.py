"""The keys that say how participants' logs are read, which all three studies share."""

import codecs
import re

from pydantic import field_validator

from wayfit.config.section import Section


class Logs(Section):
    participant_from_file: str | None = None
    """Takes columns from each file's path: "{participant}" is the whole name without its extension, and
    "sub-{participant}_*" or "{phase}/{participant}_t{trial}" a part of the path. A name matches the shortest text."""
    fill: dict[str, str] = {}
    """Columns that are the same everywhere, for the files that lack them, such as {goal: platform}."""
    only_rows: dict[str, str | list[str]] = {}
    """Reads only the rows with these values in these columns, such as {task: maze}. "*" is any value but a blank."""
    leave_out: list[str] = []
    """Participants who are not analysed."""
    encoding: str | None = None
    """The encoding of text files that are not Unicode, such as cp1251 or shift_jis. null means Windows-1252."""

    @field_validator("participant_from_file")
    @classmethod
    def _marks_columns(cls, template: str | None) -> str | None:
        names = re.findall(r"\{[^{}/]+\}", template or "")
        if template is not None and (not names or len(set(names)) < len(names) or "}{" in template):
            raise ValueError(
                "should hold {participant} once, or other columns once each with something between them, in "
                'quotes: "{participant}" or "sub-{participant}_trial{trial}_*"'
            )
        return template

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, encoding: str | None) -> str | None:
        try:
            return encoding and codecs.lookup(encoding).name
        except LookupError:
            raise ValueError("should name an encoding, such as cp1251, shift_jis or gbk") from None
