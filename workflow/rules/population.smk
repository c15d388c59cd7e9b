# One hierarchical model of everyone's walks. It needs no separate fits, and the paper's analysis does not need it.

from wayfit.models.names import model_name
from wayfit.population.columns import COLUMNS, TABLES
from wayfit.population.entry import entries_by_name

MODEL_ENTRIES = exit_on_mistake(entries_by_name, CONFIG)
ONE_MODEL = dict(
    method=FIT_METHOD,
    seed=CONFIG.seed,
    model=lambda wildcards: MODEL_ENTRIES[wildcards.model],
    model_code=lambda wildcards: hash_of_models(MODEL_ENTRIES[wildcards.model]),
)
POPULATION_OF = {table: f"{WORK}/population/{{model}}/{table}.csv" for table in COLUMNS}
HYBRID_POPULATION = POPULATION_OF["scores"].replace("{model}", "hybrid")
ESTIMATED = list(map(model_name, CONFIG.statistics.population_models))


rule fit_population:
    input:
        study=STUDY,
        participants=PARTICIPANTS,
    output:
        **POPULATION_OF,
    priority: 1
    resources:
        runtime=240,
    params:
        **ONE_MODEL,
        settings=CONFIG.statistics.only("groups", "covariates", "smallest_effects"),
        smallest_link=CONFIG.audit.link_for_power,
    script:
        "../../scripts/fit_population.py"


rule weigh_model:
    input:
        study=STUDY,
    output:
        evidence=f"{WORK}/population/{{model}}/evidence.csv",
    params:
        **ONE_MODEL,
    script:
        "../../scripts/weigh_model.py"


rule gather_population:
    input:
        **{table: expand(path, model=ESTIMATED) for table, path in POPULATION_OF.items()},
        evidence=expand(rules.weigh_model.output, model=[*PAPER_MODELS, *RIVALS]),
    output:
        **tables("population", *TABLES),
    params:
        settings=CONFIG.statistics.only("fixed_phase", "random_phase", "smallest_effects"),
    script:
        "../../scripts/gather_population.py"


rule summarise_population:
    input:
        **tables("population", *TABLES),
    output:
        summary=f"{OUT}/population/summary.txt",
    script:
        "../../scripts/summarise_population.py"


rule set_beside_fits:
    input:
        **{table: expand(POPULATION_OF[table], model="hybrid") for table in ("correlations", "participants")},
        fitted=STATISTICS["correlations"],
    output:
        **tables("audit", "correlation", "hierarchical"),
    script:
        "../../scripts/set_beside_fits.py"


rule population:
    input:
        rules.gather_population.output,
        rules.summarise_population.output,
        rules.set_beside_fits.output,
        figures_for("population"),
