"""Moved to `wayfit.words.numbers`."""

from wayfit.words.numbers import *  # noqa: F403
