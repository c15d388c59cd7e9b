"""The population model's figures, shown tables and key numbers. The rules read this, so it imports nothing heavy."""

from wayfit.config.schema import Config
from wayfit.errors import InputError
from wayfit.figures.entry import FigureEntry
from wayfit.models.names import PAPER_MODELS, model_name, rival_files
from wayfit.verification.key_table import EXACT, Tolerance, key_table
from wayfit.words.passage import ShownTable

FIGURES = (
    FigureEntry(
        name="population_models",
        topic="models",
        title="The evidence for each model",
        caption="The log probability of everyone's choices under each model's population, below that of the leader, "
        "with 95% intervals over participants. The axis is linear to 10 and logarithmic beyond. A star marks the "
        "model that is named.",
        draw="wayfit.population.figures:comparison_figure",
        inputs=["population/comparison"],
    ),
    FigureEntry(
        name="population_means",
        topic="phases",
        title="The population's means",
        caption="Each parameter's mean in the population, with its 95% interval. Dots are participants' estimates, "
        "which are shrunk towards their group and so vary less than people do.",
        draw="wayfit.population.figures:means_figure",
        inputs=["population/means", "population/participants"],
    ),
    FigureEntry(
        name="population_groups",
        topic="groups",
        title="The population's means by group",
        caption="Each parameter's mean in each group, with its 95% interval, adjusted for the other groups and the "
        "covariates.",
        draw="wayfit.population.figures:groups_figure",
        inputs=["population/means"],
        needs=lambda config: config.statistics.groups,
    ),
    FigureEntry(
        name="population_slopes",
        topic="covariates",
        title="The covariates' slopes",
        caption="Each slope with its 95% interval, adjusted for the groups and the other covariates. Filled points "
        "are significant after Holm's correction, and the grey band holds slopes too small to matter.",
        draw="wayfit.population.figures:slopes_figure",
        inputs=["population/effects"],
        needs=lambda config: config.statistics.covariates,
    ),
    FigureEntry(
        name="population_links",
        topic="links",
        title="Correlations of true values",
        caption="Estimates with 95% intervals. Filled points exclude zero, and the grey band holds correlations too "
        "small to matter. Crosses mark what the model itself implies for excessive distance.",
        draw="wayfit.population.figures:correlations_figure",
        inputs=["population/correlations"],
    ),
)
SHOWN = (
    ShownTable(
        "population/comparison.csv",
        "The evidence for each model's population",
        "family span model k difference ci verdict",
        "The difference is in log evidence from the leader. A tie goes to the simpler model.",
        topic="models",
    ),
    *(
        ShownTable(
            "population/effects.csv",
            title,
            "model parameter factor contrast within estimate ci p_holm verdict",
            "Each is adjusted for the others. Saying that nothing is there takes an interval that excludes an effect "
            "that matters.",
            where=f"topic == '{topic}'",
            topic=topic,
        )
        for topic, title in {
            "phases": "Differences between phases in the population",
            "groups": "Differences between groups in the population",
            "covariates": "Slopes in the population, for one unit of each covariate",
        }.items()
    ),
    ShownTable(
        "population/means.csv",
        "The population's means and SDs",
        "model parameter phase group n estimate ci sd",
        topic="phases",
    ),
    ShownTable(
        "population/correlations.csv",
        "Correlations of true values",
        "model kind parameters phase_pair estimate ci p verdict implied",
        topic="links",
    ),
    ShownTable(
        "population/reliability.csv",
        "The reliability of one person's estimate",
        "model parameter phase n estimate ci",
        "The share of the true variance within a group that the estimates capture.",
        topic="reliability",
    ),
)

# Another processor's rounding sends the sampler down another path, as another seed would.
_SAMPLED = Tolerance(0.06, 0.1)
KEY_NUMBERS = (
    key_table("population/means.csv", "model parameter phase column group", (_SAMPLED, "estimate")),
    key_table(
        "population/comparison.csv", "family phase model", (Tolerance(5, 3e-4), "log_evidence"), (EXACT, "n")
    ),
    key_table("audit/correlation.csv", "phase", (Tolerance(0.002, 0.002), "r"), (Tolerance(0.1), "estimate")),
    key_table("audit/hierarchical.csv", "phase", (Tolerance(0.03, 0.03), "alpha theta lambda omega")),
)


def entries_by_name(config: Config) -> dict[str, str]:
    """Every model that the config names. A model file in `extra_models` can then be called by its name alone."""
    names = [*PAPER_MODELS, *rival_files(config.extra_models)]
    try:
        rival_files([entry for entry in config.statistics.population_models if entry not in names])
    except InputError as error:
        raise InputError(str(error).replace("`extra_models`", "`statistics.population_models`")) from None
    entries = (*PAPER_MODELS, *config.statistics.population_models, *config.extra_models)
    return {model_name(entry): entry for entry in entries}
