"""The one error that users are meant to see."""

import sys
from collections.abc import Callable
from typing import Any


class InputError(ValueError):
    """Something is wrong with the user's config, data or model. Shown as it is, with no traceback."""


def exit_on_mistake[Result](function: Callable[..., Result], *arguments: Any) -> Result:
    """For calls from the rules, where Snakemake would bury the message in a traceback."""
    try:
        return function(*arguments)
    except InputError as error:
        sys.exit(f"\n{error}")
