"""The figures of `snakemake relearning`, for the rules and the report. It imports nothing heavy."""

from wayfit.figures.catalogue import Entry

FIGURES = (
    Entry(
        1,
        "figures/relearning_signals",
        "The circuit around the change",
        "Means over simulated animals, with certain rewards. Solid lines are the intact circuit, and dotted "
        "ones a constant low learning rate. Values are those after the trial.",
        "draw_relearning",
        "relearning/signals.csv",
    ),
    Entry(
        2,
        "figures/relearning_lesions",
        "Trials to relearn, by lesion",
        "Dots are simulated animals, and open circles are means with 95% intervals. An animal that never "
        "relearned counts as having taken every trial.",
        "draw_relearning",
        "relearning/groups.csv",
    ),
    Entry(
        3,
        "figures/relearning_comparison",
        "The three learners",
        "a: each participant's BIC, with means and 95% intervals. b: who is fitted best by which model. "
        "c: the same for participants simulated from each model.",
        "draw_relearning",
        "relearning/comparison.csv",
    ),
    Entry(
        4,
        "figures/relearning_recovery",
        "Recovery of the learners' parameters",
        "Participants simulated from each model and then fitted, with Spearman's ρ.",
        "draw_relearning",
        "relearning/parameter_recovery.csv",
    ),
)
