# Recovery and power for other sizes of a simulated study. It is not part of the default run.

import math

from wayfit.config.planning import refuse_oversized, refuse_without_design

PLAN_SHARDS = CONFIG.shards or 16

if CONFIG.simulation:

    rule simulate_plans:
        input:
            lambda wildcards: exit_on_mistake(refuse_oversized, CONFIG.planning, CONFIG.simulation),
        output:
            directory(f"{WORK}/planning/{{shard}}-of-{{shards}}"),
        resources:
            runtime=240,
        params:
            **SIMULATION,
            method=CONFIG.method,
            planning=CONFIG.planning,
            studies=math.ceil(CONFIG.planning.studies * CONFIG.audit.effort),
        script:
            "../../scripts/simulate_plans.py"

    rule summarise_plans:
        input:
            [f"{WORK}/planning/{shard+1}-of-{PLAN_SHARDS}" for shard in range(PLAN_SHARDS)],
        output:
            **tables("planning", "population_power", "recovery", "power", "group_power", "sentences"),
            summary=f"{OUT}/planning/summary.txt",
        params:
            sizes=CONFIG.planning.participants,
            roles=PHASE_ROLES,
        script:
            "../../scripts/summarise_plans.py"


rule planning:
    input:
        [rules.summarise_plans.output, figures_for("planning")]
        if CONFIG.simulation
        else lambda wildcards: exit_on_mistake(refuse_without_design),
