"""The one error that users are meant to see."""


class InputError(ValueError):
    """Something is wrong with the user's config, data or model. Shown as it is, with no traceback."""
