"""What every section of the config has in common."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """Frozen, refuses unknown keys, and takes each key's documentation from the string below it."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        serialize_by_alias=True,
        defer_build=True,
    )

    def only(self, *keys: str) -> Self:
        """The part that a job depends on. Reading another key fails, where a default would pass unnoticed."""
        return self.without(*(key for key in type(self).model_fields if key not in keys))

    def without(self, *keys: str) -> Self:
        part = self.model_copy()
        for key in keys:
            del vars(part)[key]
        return part
