"""A design with other numbers of trials and participants."""

import numpy as np

from wayfit.config.simulation import Simulation


def scaled(simulation: Simulation, multiple: float, participants: int) -> Simulation:
    blocks = [
        block.model_copy(update={"trials": max(round(block.trials * multiple), 1)})
        for block in simulation.phases
    ]
    return simulation.model_copy(update={"phases": blocks, "participants": participants})


def evenly_chosen(names: list[str], size: int) -> list[str]:
    """The participants of a smaller study. It keeps the groups' shares, as a group's agents are together."""
    return [names[at] for at in ((np.arange(size) + 0.5) * len(names) / size).astype(int)]
