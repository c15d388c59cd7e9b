"""The declaration of planning's figure. It imports nothing heavy."""

from wayfit.figures.entry import FigureEntry

FIGURE = FigureEntry(
    name="planning",
    topic="planning",
    title="Planning",
    caption="Simulated studies of several sizes. Above: how well separate fits recover the hybrid's parameters. "
    "Middle: the share of studies in which the population model finds each effect, in its true direction. Below: "
    "the share that show each published finding by the paper's method.",
    draw="wayfit.planning.figures:planning_figure",
    inputs=["planning/power", "planning/population_power", "planning/recovery"],
)
