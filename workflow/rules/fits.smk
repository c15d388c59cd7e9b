# Fit the TD models and the map, select a TD model, then fit the hybrid and each rival on it.

from wayfit.models.names import PAPER_MODELS, model_name, rival_files
from wayfit.running.shards import count_shards

RIVAL_FILES = plainly(rival_files, CONFIG.extra_models)
ENTRIES = {model_name(entry): entry for entry in CONFIG.extra_models}
# n in BIC is left out, as it needs no refit.
METHOD = CONFIG.method.model_dump(mode="json", exclude={"bic_n"})
# The first models take about half of the time, and the hybrid the rest.
SHARDS = plainly(count_shards, CONFIG, 0.5)
RIVAL_SHARDS = plainly(count_shards, CONFIG, 2)
FIRST_FITS = expand(f"{WORK}/fits/first/{{shard}}-of-{SHARDS}.csv", shard=range(1, SHARDS + 1))
HYBRID_FITS = expand(f"{WORK}/fits/hybrid/{{shard}}-of-{SHARDS}.csv", shard=range(1, SHARDS + 1))


wildcard_constraints:
    shard=r"\d+",
    shards=r"\d+",
    rival=r"[\w-]+",


rule fits:
    input:
        f"{OUT}/fits.csv",
        f"{OUT}/stats/selection.csv",


rule fit_first_models:
    input:
        study=STUDY,
    output:
        fits=f"{WORK}/fits/first/{{shard}}-of-{{shards}}.csv",
    log:
        f"{LOGS}/fit_first_models/{{shard}}-of-{{shards}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        code=code("fit_models"),
        method=given(METHOD),
        models=given(list(PAPER_MODELS[:-1])),
    script:
        "../../scripts/fit_models.py"


rule select_td_model:
    input:
        fits=FIRST_FITS,
    output:
        selection=f"{OUT}/stats/selection.csv",
    log:
        f"{LOGS}/select_td_model.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code("select_td_model"),
        bic_n=CONFIG.method.bic_n,
    script:
        "../../scripts/select_td_model.py"


use rule fit_first_models as fit_hybrid with:
    input:
        study=STUDY,
        selection=rules.select_td_model.output.selection,
        simpler=rules.fit_first_models.output,
    output:
        fits=f"{WORK}/fits/hybrid/{{shard}}-of-{{shards}}.csv",
    log:
        f"{LOGS}/fit_hybrid/{{shard}}-of-{{shards}}.log",
    params:
        code=code("fit_models"),
        method=given(METHOD),
        models=given(["hybrid"]),


use rule fit_first_models as fit_rival with:
    input:
        study=STUDY,
        selection=rules.select_td_model.output.selection,
        simpler=FIRST_FITS + HYBRID_FITS,
    output:
        fits=f"{WORK}/fits/rivals/{{rival}}/{{shard}}-of-{{shards}}.csv",
    log:
        f"{LOGS}/fit_rival/{{rival}}/{{shard}}-of-{{shards}}.log",
    params:
        code=code("fit_models"),
        method=given(METHOD),
        models=lambda wildcards: [ENTRIES[wildcards.rival]],
        declaration=lambda wildcards: fingerprints.code_hash(RIVAL_FILES[wildcards.rival]),


rule gather_fits:
    input:
        study=STUDY,
        fits=FIRST_FITS
        + HYBRID_FITS
        + [
            f"{WORK}/fits/rivals/{rival}/{shard + 1}-of-{shards}.csv"
            for rival in RIVAL_FILES
            for shards in [1 if rival == "random" else RIVAL_SHARDS]
            for shard in range(shards)
        ],
    output:
        fits=f"{OUT}/fits.csv",
    log:
        f"{LOGS}/gather_fits.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=code("gather_fits"),
        bic_n=CONFIG.method.bic_n,
        rivals=given(list(RIVAL_FILES)),
    script:
        "../../scripts/gather_fits.py"


rule measure_behaviour:
    input:
        study=STUDY,
    output:
        behaviour=f"{OUT}/stats/behaviour.csv",
    log:
        f"{LOGS}/measure_behaviour.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        code=code("measure_behaviour"),
    script:
        "../../scripts/measure_behaviour.py"


rule map_values:
    input:
        study=STUDY,
        fits=HYBRID_FITS,
        selection=rules.select_td_model.output.selection,
    output:
        maps=f"{OUT}/stats/value_maps.csv",
    log:
        f"{LOGS}/map_values.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        code=code("map_values"),
        method=given(METHOD),
    script:
        "../../scripts/map_values.py"
