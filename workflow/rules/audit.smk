# Each check in wayfit.audit.catalogue gets two rules: its simulations, in shards, and its tables.

import math

from wayfit.audit.catalogue import CHECKS

# Fresh cohorts need to find the simulated model.
SIMULATED_RIVALS = SIMULATED_EXTRAS if CONFIG.simulation else []
AUDIT_SETTINGS = dict(
    method=CONFIG.method, seed=CONFIG.seed, effort=CONFIG.audit.effort, simulation=CONFIG.simulation
)

for check in CHECKS:
    fitted = dict(study=STUDY, fits=[FITS if "rivals" in check.needs else PAPER_FITS])
    # The agents' cost follows the effort, and the rest follows the size of the study.
    count = CONFIG.shards or max(shards_for(check.cost), min(math.ceil(2 * CONFIG.audit.effort), 16))

    rule:
        name:
            f"run_{check.name}"
        input:
            **fitted,
            population=HYBRID_POPULATION if "population" in check.needs else [],
            participants=PARTICIPANTS if "groups" in check.needs else [],
        output:
            directory(f"{WORK}/audit/{check.name}/{{shard}}-of-{{shards}}"),
        resources:
            runtime=120,
        params:
            **AUDIT_SETTINGS,
            extra_models=CONFIG.extra_models if "rivals" in check.needs else SIMULATED_RIVALS,
            data=CONFIG.data.without_participants() if "data" in check.needs else None,
            statistics=CONFIG.statistics.only("groups") if "groups" in check.needs else None,
            module=check.module("simulate"),
            module_code=hash_of_modules(check.module("simulate")),
        script:
            "../../scripts/run_check.py"

    rule:
        name:
            f"tabulate_{check.name}"
        input:
            **fitted,
            shards=[f"{WORK}/audit/{check.name}/{shard+1}-of-{count}" for shard in range(count)],
            participants=PARTICIPANTS,
        output:
            **tables("audit", *check.tables, *check.exports),
        params:
            **AUDIT_SETTINGS,
            statistics=CONFIG.statistics,
            of_agents=check.of_agents,
            module=check.module("tables"),
            module_code=hash_of_modules(check.module("tables")),
        script:
            "../../scripts/tabulate_check.py"


rule summarise_audit:
    input:
        **tables("audit", *(table for check in CHECKS for table in check.tables)),
        study=STUDY,
    output:
        sentences=f"{OUT}/audit/checks_sentences.csv",
        summary=f"{OUT}/audit/checks_summary.txt",
    params:
        config=CONFIG.only("statistics", "audit", "method"),
        wording=hash_of_modules(*(check.module("sentences") for check in CHECKS)),
    script:
        "../../scripts/summarise_audit.py"


rule audit:
    input:
        [tables("audit", *check.tables, *check.exports).values() for check in CHECKS],
        rules.summarise_audit.output,
        figures_for("audit"),
