"""The hybrid, for people who avoid the rooms that they have just been through."""

from wayfit import Feature


def recency(agent, move, option):
    return -agent.memory[option.to]


def remember(agent, move, persistence):
    if move.step == 0:
        agent.memory[:] = 0
    else:
        agent.memory[:] *= persistence
        agent.memory[move.came_from] = 1


def declare(paper):
    recent = Feature(
        recency, arrive=remember, parameters={"persistence": (0, 1)}, memory=lambda sizes: sizes.rooms
    )
    return paper.hybrid.with_bias("avoidance", recent, (-5, 10))
