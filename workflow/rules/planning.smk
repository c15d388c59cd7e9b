# Recovery and power for other sizes of a simulated study. It is not part of the default run.

import math

from wayfit.audit.figures.checks_catalogue import PLANNING_FIGURE, PLANNING_TABLES
from wayfit.config.planning import refuse_without_design

PLAN_SHARDS = CONFIG.shards or 8

if CONFIG.simulation:

    rule simulate_plans:
        output:
            directory(f"{WORK}/planning/{{shard}}-of-{{shards}}"),
        log:
            f"{LOGS}/simulate_plans/{{shard}}-of-{{shards}}.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=2000,
            runtime=240,
        params:
            code=code("simulate_plans"),
            maze=given(CONFIG.data),
            data=contents(*CONFIG.data.files()),
            simulation=given(CONFIG.simulation),
            planning=given(CONFIG.planning),
            studies=math.ceil(CONFIG.planning.studies * CONFIG.audit.effort),
            method=given(CONFIG.method),
            statistics=given(FINDING_PHASES),
            seed=CONFIG.seed,
            extra_models=given(SIMULATED_EXTRAS),
            model_files=contents(
                *(name for name in [SIMULATED_MODEL, *SIMULATED_EXTRAS] if name.endswith(".py"))
            ),
        script:
            "../../scripts/simulate_plans.py"

    rule summarise_plans:
        input:
            expand(f"{WORK}/planning/{{shard}}-of-{PLAN_SHARDS}", shard=range(1, PLAN_SHARDS + 1)),
        output:
            **{name: f"{OUT}/planning/{name}.csv" for name in PLANNING_TABLES},
            summary=f"{OUT}/planning/summary.txt",
            figure=figure_files(PLANNING_FIGURE.stem),
        log:
            f"{LOGS}/summarise_plans.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=2000,
            runtime=15,
        params:
            code=code("summarise_plans"),
        script:
            "../../scripts/summarise_plans.py"


rule planning:
    input:
        rules.summarise_plans.output
        if CONFIG.simulation
        else lambda wildcards: plainly(refuse_without_design),
