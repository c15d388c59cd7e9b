"""The declaration of planning's figure. It imports nothing heavy."""

from wayfit.figures.entry import FigureEntry

FIGURE = FigureEntry(
    name="planning",
    topic="planning",
    title="Planning",
    caption="Simulated studies of several sizes. For each phase: the hybrid's recovery against the number of trials, "
    "and the power to find a difference in ω between two groups, with 95% intervals. Below: the share of studies "
    "that show each finding by the paper's method.",
    draw="wayfit.planning.figures:planning_figure",
    inputs=["planning/power", "planning/recovery", "planning/group_power"],
)
