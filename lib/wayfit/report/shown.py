"""Which tables the report shows for a config. Nothing heavy, as the rules read it."""

from collections.abc import Iterator
from dataclasses import replace

from wayfit.audit.catalogue import CHECKS
from wayfit.config.schema import Config
from wayfit.population import entry as population
from wayfit.words.passage import ShownTable

_SPREAD = "n mean sd ci median quartiles"
_PAIRED_BIC = "models difference ci t p p_holm cohen_dz"
_LOWER_IS_BETTER = "Below zero, the first model fits better."
_COMPARISON = "model n mean_bic delta_bic share_best protected_exceedance"
_COMPARISON_NOTE = (
    "ΔBIC is the summed BIC above the best model's. “Best for” is the share of participants, with ties split. "
    "Protected exceedance is the probability that a model is the most frequent in the population."
)

# The report puts these four together from several tables.
PARAMETER_FINDINGS = ShownTable(
    "stats/findings.csv",
    "The findings about ω and θ, judged twice",
    "claim verdict_population verdict_paper",
    "Separate fits can produce such findings by themselves, so the population model has the last word.",
    where="about_parameters",
    topic="verdicts",
)
FINDINGS = ShownTable(
    "stats/findings.csv",
    "The published findings, by the paper's method",
    "finding published observed result verdict variants_that_agree",
    "“A < B” is significantly lower, and “A ≈ B” only a lack of evidence, by the uncorrected p < .05. "
    "The variants are the audit's changes to the method.",
    topic="findings",
)
PROBLEMS = ShownTable(
    "data/quality.csv",
    "Each kind of problem in the data",
    "problem action n_participants n_trials",
    topic="data",
)
LEFT_OUT = ShownTable("stats/left_out.csv", "Who is left out", "participant phase reason", topic="data")

_NAVIGATION = (
    *(FINDINGS, PARAMETER_FINDINGS, PROBLEMS, LEFT_OUT),
    ShownTable(
        "data/quality.csv",
        "What was cut, merged or left out",
        "participant phase trial problem action detail",
        topic="data",
    ),
    ShownTable(
        "stats/learning.csv",
        "The change in path efficiency from the first trial to the last",
        "span n mean change ci t p p_holm verdict",
        topic="behaviour",
    ),
    ShownTable(
        "stats/excessive_distance.csv",
        "Excessive distance",
        f"phase {_SPREAD} share_finished",
        "(moves − shortest) / shortest, averaged over each participant's finished trials.",
        topic="behaviour",
    ),
    ShownTable(
        "stats/anova.csv",
        "Repeated-measures ANOVAs on BIC",
        "family phase n F p p_gg p_holm partial_eta2",
        "GG is Greenhouse–Geisser.",
        topic="hybrid_family",
    ),
    ShownTable(
        "stats/model_pairs.csv",
        "Paired t-tests on BIC",
        f"phase {_PAIRED_BIC}",
        f"{_LOWER_IS_BETTER} Holm's correction is over the three pairs of one ANOVA.",
        topic="hybrid_family",
    ),
    ShownTable(
        "stats/parameters.csv",
        "The hybrid's parameters, from separate fits",
        f"phase parameter {_SPREAD} n_at_bound n_unidentified",
        where="model == 'hybrid'",
        topic="paper_parameters",
    ),
    ShownTable(
        "stats/phase_pairs.csv",
        "Paired t-tests on ω and θ between phases, from separate fits",
        "model parameter phases difference ci t p p_holm cohen_dz",
        where="phase_b != ''",
        topic="paper_parameters",
    ),
    ShownTable(
        "stats/correlations.csv",
        "The correlation of ω with θ and with excessive distance, from separate fits",
        "y phase n r ci p p_holm",
        topic="paper_links",
    ),
    ShownTable(
        "stats/models.csv",
        "All models, from separate fits",
        f"phase {_COMPARISON} pseudo_r2 omega",
        _COMPARISON_NOTE,
        topic="all_models",
    ),
)
_GROUPS = (
    ShownTable(
        "stats/learning_groups.csv",
        "Welch's t-tests on path efficiency between groups",
        "column measure groups span difference ci t p p_holm",
        topic="behaviour",
    ),
    ShownTable(
        "stats/group_anova.csv",
        "ANOVAs of group by phase, from separate fits",
        "column measure effect n welch p_welch p_holm partial_eta2",
        topic="paper_groups",
    ),
    ShownTable(
        "stats/group_means.csv",
        "Means by group, from separate fits",
        f"column measure phase group {_SPREAD}",
        topic="paper_groups",
    ),
    ShownTable(
        "stats/group_pairs.csv",
        "Welch's t-tests between groups, from separate fits",
        "column measure phase groups difference ci t p p_holm hedges_g",
        topic="paper_groups",
    ),
)
_COVARIATES = ShownTable(
    "stats/covariates.csv",
    "Correlations with covariates, from separate fits",
    "column measure phase n r ci p_robust p_holm",
    topic="paper_groups",
)
_CIRCUIT = ShownTable(
    "relearning/verdicts.csv",
    "The circuit's claims, in simulated animals",
    "claim verdict held comparisons cliffs_delta follows_from_assumptions",
    topic="relearning",
)


def shown_tables(config: Config) -> dict[str, ShownTable]:
    """By a name made from the source's, such as stats_anova. Further views of one source add their topic."""
    named: dict[str, ShownTable] = {}
    for shown in _shown(config):
        name = shown.source.removesuffix(".csv").replace("/", "_")
        while name in named:
            name += f"_{shown.topic}"
        named[name] = shown
    return named


def latex_tables(config: Config) -> dict[str, ShownTable]:
    """All but the lists of participants."""
    return {
        name: shown
        for name, shown in shown_tables(config).items()
        if "participant" not in shown.columns.split()
    }


def _shown(config: Config) -> Iterator[ShownTable]:
    if config.data:
        yield from (*_NAVIGATION, *population.SHOWN)
        yield from _GROUPS if config.statistics.groups else []
        yield from [_COVARIATES] if config.statistics.covariates else []
        for check in CHECKS:
            yield from (replace(shown, topic=shown.topic or check.name) for shown in check.shown)
    if config.relearning:
        yield from [_CIRCUIT, *_companion("relearning", "learners")]
    if config.observer:
        yield from _companion("observer", "observers")


def _companion(study: str, models: str) -> Iterator[ShownTable]:
    for table, title, columns, note in (
        ("comparison", f"Comparison of the {models}", _COMPARISON, _COMPARISON_NOTE),
        ("paired_tests", f"Paired t-tests on the {models}' BIC", _PAIRED_BIC, _LOWER_IS_BETTER),
        ("parameter_recovery", f"Recovery of the {models}", "model parameter n spearman median_error", ""),
        ("quality", "What was skipped or left out", "participant problem action trials", ""),
    ):
        yield ShownTable(f"{study}/{table}.csv", title, columns, note, topic=study)
