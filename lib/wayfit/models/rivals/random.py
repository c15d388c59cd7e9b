"""Chance: every open door is as likely as any other."""

from wayfit.models.model import Model
from wayfit.models.paper import Paper


def declare(paper: Paper) -> Model:
    return Model()
