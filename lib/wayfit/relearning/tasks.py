"""The three tasks. In each, action 0 is right during training and action 1 after the change."""

from dataclasses import dataclass

import numpy as np

from wayfit.config.relearning import Experiment


@dataclass(frozen=True)
class Task:
    before: tuple[float, float]  # what each action earns in training
    after: tuple[float, float]
    misleading: str  # a noisy trial's outcomes are "swapped" or "withheld"
    movements: tuple[int, ...] = (0,)  # the actions that can be vetoed: no-go cannot
    punishment: float = 0  # given once, for the first action 0 after training

    def outcomes(self, action: np.ndarray, changed: bool, misleads: np.ndarray) -> np.ndarray:
        earned = np.array(self.after if changed else self.before)
        return np.where(misleads, earned[1 - action] if self.misleading == "swapped" else 0, earned[action])


def tasks(experiment: Experiment) -> dict[str, Task]:
    soon, late = (
        1 / (1 + experiment.discount * delay) for delay in (experiment.short_delay, experiment.long_delay)
    )
    return {
        "reversal": Task((1, 0), (0, 1), "swapped"),
        "delays": Task((soon, late), (late, soon), "withheld", movements=(0, 1)),
        # Going pays again afterwards, so only the punishment can explain avoidance.
        "avoidance": Task((1, 0), (1, 0), "withheld", punishment=experiment.punishment),
    }
