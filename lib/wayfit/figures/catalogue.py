"""The figures of `snakemake paper`, for the rules, the report and the docs. It imports nothing heavy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    number: int
    stem: str
    """The path under results/<name>/, without .pdf or .png."""
    title: str
    caption: str
    rule: str
    """The rule that makes it, whose script is scripts/<rule>.py."""
    table: str
    """The table behind it, under results/<name>/."""
    needs: str = ""
    """The key of `statistics` that must be set for it to be made, if any."""


_STRIPS = "Dots are participants, and open circles are means with 95% intervals."
_FAMILY = (
    "Left: BIC in each phase, with the repeated-measures ANOVA. Right: each participant's difference between "
    "two models, with the uncorrected p of the paired t-test. Below zero, the first model fits better. "
) + _STRIPS

FIGURES = (
    Entry(
        1,
        "figures/figure1_design",
        "Maze and design",
        "Above: each phase's most used layout (and maze, if there are several), with its goals (stars) and "
        "start rooms (circles, whose area is their share of the trials). Below: the order of one participant's trials.",
        "draw_design",
        "data/steps.csv",
    ),
    Entry(
        2,
        "figures/figure2_value_maps",
        "Model-free and model-based values",
        "The value of each door for one typical participant at the end of each phase. Each wedge points through "
        "a door, and a darker one is worth more. The star is the goal.",
        "draw_value_maps",
        "stats/value_maps.csv",
    ),
    Entry(
        3, "figures/figure3_td_family", "The TD family", _FAMILY, "draw_td_family", "stats/model_pairs.csv"
    ),
    Entry(
        4,
        "figures/figure4_hybrid_family",
        "Model-free, model-based and hybrid",
        _FAMILY,
        "draw_hybrid_family",
        "stats/model_pairs.csv",
    ),
    Entry(
        5,
        "figures/figure5_parameters",
        "ω and θ by phase",
        f"The hybrid's model-based weight ω and inverse temperature θ. {_STRIPS} With two phases, the paired "
        "t-test stands above each panel.",
        "draw_parameters",
        "stats/parameters.csv",
    ),
    Entry(
        6,
        "figures/figure6_omega_theta",
        "ω against θ",
        "The hybrid's fitted values, with Pearson's r and the least-squares line. Crosses are fits that identify "
        "only the product θω. Fitting alone can produce this correlation: the audit has the calibrated test.",
        "draw_omega_theta",
        "stats/correlations.csv",
    ),
    Entry(
        7,
        "figures/figure7_omega_distance",
        "ω against excessive distance",
        "The hybrid's ω against (moves − shortest) / shortest, averaged over finished trials, with Pearson's r "
        "and the least-squares line. Crosses are fits that identify only the product θω.",
        "draw_omega_distance",
        "stats/correlations.csv",
    ),
    Entry(
        8,
        "figures/figure8_all_models",
        "All fitted models",
        "For each phase: BIC less that of the best of the paper's five models (linear within ±10 and "
        "logarithmic beyond), pseudo-R² against chance, and ω in the models that have one. Rivals are on a grey "
        f"ground. {_STRIPS}",
        "draw_all_models",
        "stats/models.csv",
    ),
    Entry(
        9,
        "figures/figure9_groups",
        "Groups",
        f"The hybrid's ω and θ, and excessive distance, by group and phase. {_STRIPS} The bars give the share of "
        "each group that each model fits best.",
        "draw_groups",
        "stats/group_means.csv",
        needs="groups",
    ),
    Entry(
        10,
        "figures/figure10_covariates",
        "Covariates",
        "The hybrid's ω and θ, and excessive distance, against each covariate, with Pearson's r and the "
        "least-squares line in each phase.",
        "draw_covariates",
        "stats/covariates.csv",
        needs="covariates",
    ),
)
STEMS = {entry.rule: entry.stem for entry in FIGURES}
