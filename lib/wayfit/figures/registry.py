"""Every figure. The rules, `wayfit.plot`, the gallery and both reports loop over this, so it imports nothing heavy.

To add a figure, write a function that returns it, and add its entry here, or to the check that it belongs to.
"""

from wayfit.audit.catalogue import CHECKS
from wayfit.config.schema import Config
from wayfit.figures.entry import STRIPS, STUDY, FigureEntry, FigureSet
from wayfit.planning.entry import FIGURE as PLANNING
from wayfit.population.entry import FIGURES as POPULATION
from wayfit.words.sentences import SEPARATE_FITS_LABEL

_PAPERS_TEST = "This is the paper's method, on separate fits, which can produce such an effect by itself."
_FAMILY = (
    "The paper's method. Each participant's difference in BIC between two models, with the uncorrected p: below "
    "zero, the first fits better. The ANOVA is Greenhouse-Geisser corrected. With up to four phases, BIC itself "
    f"is on the left. {STRIPS}"
)
_FAMILY_TABLES = ["stats/model_pairs", "stats/anova", "stats/models", "fits"]
_RECOVERY = "simulated from each model and then fitted, with Spearman's ρ."
_COMPARISON = (
    "a: each participant's BIC, with means and 95% intervals. b: who is fitted best by which model, with ties "
    "shared. c: the same for participants simulated from each model."
)

_CHECK = [
    FigureEntry(
        name="walks",
        file="maze_check",
        topic="data",
        title="The maze and a few walks",
        caption="A few trials as they were read, to check that the doors, goals and walks fit together.",
        draw="wayfit.figures.maze_check:draw_check",
        inputs=[STUDY],
    )
]
_PAPER = [
    FigureEntry(
        name="design",
        file="figure1_design",
        topic="data",
        title="Maze and design",
        caption="Above: each phase's most used layout (and maze, if there are several), with its goals (stars) "
        "and start rooms (circles, whose area is their share of the trials). Below: the order of one "
        "participant's trials.",
        draw="wayfit.figures.design:design_figure",
        inputs=[STUDY],
    ),
    FigureEntry(
        name="value_maps",
        file="figure2_value_maps",
        topic="values",
        title="Model-free and model-based values",
        caption="The value of each door for one typical participant at the end of each phase. Each wedge or arrow "
        "points through a door, and a darker one is worth more. A ring or disc is a door back into its room."
        " The star is the goal.",
        draw="wayfit.figures.value_maps:value_maps_figure",
        inputs=["stats/value_maps", STUDY],
    ),
    FigureEntry(
        name="td_family",
        file="figure3_td_family",
        label=SEPARATE_FITS_LABEL,
        topic="td_family",
        title="The TD family",
        caption=_FAMILY,
        draw="wayfit.figures.model_family:model_family_figure",
        inputs=_FAMILY_TABLES,
        options={"family": "td"},
    ),
    FigureEntry(
        name="hybrid_family",
        file="figure4_hybrid_family",
        label=SEPARATE_FITS_LABEL,
        topic="hybrid_family",
        title="Model-free, model-based and hybrid",
        caption=_FAMILY,
        draw="wayfit.figures.model_family:model_family_figure",
        inputs=_FAMILY_TABLES,
        options={"family": "hybrid"},
    ),
    FigureEntry(
        name="parameters",
        file="figure5_parameters",
        label=SEPARATE_FITS_LABEL,
        topic="paper_parameters",
        title="ω and θ by phase",
        caption=f"The hybrid's model-based weight ω and inverse temperature θ. {STRIPS} With two phases, the "
        f"paired t-test stands above each panel. {_PAPERS_TEST}",
        draw="wayfit.figures.parameters:parameters_figure",
        inputs=["stats/parameters", "stats/measures", "stats/phase_pairs"],
    ),
    FigureEntry(
        name="omega_theta",
        file="figure6_omega_theta",
        label=SEPARATE_FITS_LABEL,
        topic="paper_links",
        title="ω against θ",
        caption="The hybrid's fitted values, with Pearson's r and the least-squares line. Crosses are fits that "
        f"identify only the product θω. {_PAPERS_TEST}",
        draw="wayfit.figures.correlations:correlation_figure",
        inputs=["stats/correlations", "stats/measures"],
        options={"y": "theta"},
    ),
    FigureEntry(
        name="omega_distance",
        file="figure7_omega_distance",
        label=SEPARATE_FITS_LABEL,
        topic="paper_distance",
        title="ω against excessive distance",
        caption="The hybrid's ω against (moves − shortest) / shortest, averaged over finished trials, with "
        "Pearson's r and the least-squares line. Crosses are fits that identify only the product θω. This is "
        "the paper's method. Both measures come from the same choices, so their link does not validate ω.",
        draw="wayfit.figures.correlations:correlation_figure",
        inputs=["stats/correlations", "stats/measures"],
        options={"y": "excessive_distance"},
    ),
    FigureEntry(
        name="all_models",
        file="figure8_all_models",
        label=SEPARATE_FITS_LABEL,
        topic="all_models",
        title="All fitted models",
        caption="Separate fits in each phase: BIC less that of the best of the paper's five models (linear "
        "within ±10 and logarithmic beyond), pseudo-R² against chance, and ω in the models that have one. Rivals "
        f"are on a grey ground. {STRIPS}",
        draw="wayfit.figures.all_models:all_models_figure",
        inputs=["stats/models", "stats/model_scores"],
    ),
    FigureEntry(
        name="groups",
        file="figure9_groups",
        label=SEPARATE_FITS_LABEL,
        topic="paper_groups",
        title="Groups",
        caption=f"The hybrid's ω and θ, and excessive distance, by group and phase. {STRIPS} The bars give the "
        f"share of each group that each model fits best. {_PAPERS_TEST}",
        draw="wayfit.figures.groups:groups_figure",
        inputs=["stats/group_means", "stats/tested_values", "stats/group_models"],
        needs=lambda config: config.statistics.groups,
    ),
    FigureEntry(
        name="covariates",
        file="figure10_covariates",
        label=SEPARATE_FITS_LABEL,
        topic="paper_groups",
        title="Covariates",
        caption="The hybrid's ω and θ, and excessive distance, against each covariate, with Pearson's r and the "
        f"least-squares line in each phase. {_PAPERS_TEST}",
        draw="wayfit.figures.groups:covariates_figure",
        inputs=["stats/covariates", "stats/tested_values"],
        needs=lambda config: config.statistics.covariates,
    ),
    FigureEntry(
        name="learning",
        file="figure11_learning",
        topic="behaviour",
        title="Learning curves",
        caption="Means over participants, with 95% intervals. Path efficiency is the shortest route over the moves "
        "taken, and 0 if the goal is missed. Excessive distance counts only finished trials. Long studies are "
        "pooled into blocks.",
        draw="wayfit.figures.learning:learning_figure",
        inputs=["stats/learning_curves"],
    ),
]
_RELEARNING = [
    FigureEntry(
        name="relearning_signals",
        topic="relearning",
        title="The circuit around the change",
        caption="Means over simulated animals, with certain rewards. Solid lines are the intact circuit, and "
        "dotted ones a constant low learning rate. Values are those after the trial.",
        draw="wayfit.relearning.figures:signals_figure",
        inputs=["relearning/signals"],
    ),
    FigureEntry(
        name="relearning_lesions",
        topic="relearning",
        title="Trials to relearn, by lesion",
        caption="Dots are simulated animals, and open circles are means with 95% intervals. An animal that "
        "never relearned counts as having taken every trial.",
        draw="wayfit.relearning.figures:lesions_figure",
        inputs=["relearning/groups", "relearning/animals"],
    ),
    FigureEntry(
        name="relearning_comparison",
        topic="relearning",
        title="The three learners",
        caption=_COMPARISON,
        draw="wayfit.companions.figures:comparison_figure",
        inputs=["relearning/comparison", "relearning/fits", "relearning/model_recovery"],
    ),
    FigureEntry(
        name="relearning_recovery",
        topic="relearning",
        title="Recovery of the learners' parameters",
        caption=f"Participants {_RECOVERY}",
        draw="wayfit.companions.figures:recovery_figure",
        inputs=["relearning/parameter_recovery", "relearning/refits"],
    ),
]
_OBSERVER = [
    FigureEntry(
        name="observer_steps",
        topic="observer",
        title="The ideal listener",
        caption="Theory, for four priors. Above: prior, likelihood and posterior for one measurement, each "
        "scaled to a peak of 1, over the action that each cost gives. Below: the bias and spread of responses "
        "across trials.",
        draw="wayfit.observer.figures:steps_figure",
        inputs=["observer/ideal_inference", "observer/ideal_actions", "observer/ideal_responses"],
    ),
    FigureEntry(
        name="observer_responses",
        topic="observer",
        title="Response against stimulus",
        caption="Each listener's trials, with the model of lowest BIC and its standard deviation outside "
        "lapses. The dashed line is a perfect answer.",
        draw="wayfit.observer.figures:responses_figure",
        inputs=["observer/fits", "observer/trials", "observer/adequacy"],
    ),
    FigureEntry(
        name="observer_errors",
        topic="observer",
        title="Bias and spread",
        caption="Observed errors at each place, against each model's prediction with its lapses, averaged over "
        "listeners.",
        draw="wayfit.observer.figures:errors_figure",
        inputs=["observer/errors", "observer/mean_errors"],
    ),
    FigureEntry(
        name="observer_comparison",
        topic="observer",
        title="The four observers",
        caption=_COMPARISON,
        draw="wayfit.companions.figures:comparison_figure",
        inputs=["observer/comparison", "observer/fits", "observer/model_recovery"],
    ),
    FigureEntry(
        name="observer_recovery",
        topic="observer",
        title="Recovery of the observers' parameters",
        caption=f"Listeners {_RECOVERY}",
        draw="wayfit.companions.figures:recovery_figure",
        inputs=["observer/parameter_recovery", "observer/refits"],
    ),
]

SETS = (
    FigureSet("check", "Data", "D", "data", _CHECK),
    FigureSet("paper", "Navigation", "", "data", _PAPER),
    FigureSet("population", "Population", "H", "data", POPULATION),
    FigureSet("audit", "Audit", "A", "data", [figure for check in CHECKS for figure in check.figures]),
    FigureSet("relearning", "Relearning", "R", "relearning", _RELEARNING),
    FigureSet("observer", "Observer", "O", "observer", _OBSERVER),
    FigureSet("planning", "Planning", "P", "simulation", [PLANNING], by_default=False),
)
FIGURES = {entry.name: entry for figure_set in SETS for entry in figure_set.entries}
NUMBERS = {
    entry.name: f"{figure_set.letter}{position}"
    for figure_set in SETS
    for position, entry in enumerate(figure_set.entries, 1)
}


def figures_of(config: Config) -> list[FigureEntry]:
    """Those that a whole run of this config makes."""
    return [entry for figure_set in SETS if figure_set.by_default for entry in figure_set.entries_of(config)]
