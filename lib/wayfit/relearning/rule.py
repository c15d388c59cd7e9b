"""The update and the reset. Each takes numbers or arrays, and is plain enough for numba to compile."""

from typing import Any


def mean_reward_update(action_value: Any, reward: Any, alpha: Any) -> Any:
    """Q(a) ← Q(a) + α (R − Q(a)): an action's value is its mean reward."""
    return action_value + alpha * (reward - action_value)


def printed_update(action_value: Any, other_value: Any, reward: Any, alpha: Any) -> Any:
    """Q(a) ← V + α (R − V) with V = Q(go) + Q(no-go), as printed. It diverges once both actions have value."""
    return mean_reward_update(action_value + other_value, reward, alpha)


def prediction_fails(prediction: Any, error: Any, learned: float, shortfall: float) -> Any:
    """Whether a well-learned prediction, of reward or of punishment, is mostly not borne out."""
    return (abs(prediction) >= learned) & (error * prediction < -shortfall * prediction * prediction)
