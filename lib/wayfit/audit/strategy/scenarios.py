"""The agents that the strategy analysis is tried on."""

import numpy as np

TREND, REPEATED_START = "trend", "repeated_start"
CONSTANT, THETA_RISES, SWITCH, LOWER_ON_REPEATS = "constant", "theta_rises", "switch", "lower_on_repeats"
SWITCH_SIZE, REPEAT_SIZE = 0.4, 0.2
SCENARIOS = {
    CONSTANT: "ω and θ constant",
    THETA_RISES: "θ doubles over the phase",
    SWITCH: f"ω jumps by {SWITCH_SIZE} halfway",
    LOWER_ON_REPEATS: f"ω is {REPEAT_SIZE} lower at repeated starts",
}


def scenario_weights(
    scenario: str, omega: np.ndarray, theta: np.ndarray, progress: np.ndarray, repeated: np.ndarray
) -> dict[str, np.ndarray]:
    """What the scenario changes, by trial. `progress` runs from 0 to 1 through each phase."""

    def stepped(is_high: np.ndarray, size: float) -> dict[str, np.ndarray]:
        return {"omega": np.clip(omega, size / 2, 1 - size / 2) + size * (is_high - 0.5)}

    return {
        CONSTANT: {},
        THETA_RISES: {"theta": theta * 2 ** (progress - 0.5)},
        SWITCH: stepped(progress > 0.5, SWITCH_SIZE),
        LOWER_ON_REPEATS: stepped(~repeated, REPEAT_SIZE),
    }[scenario]
