# Fit the TD models and the map, select a TD model, then fit the hybrid and each rival on it.

FITS = f"{OUT}/fits.csv"
SELECTION = f"{OUT}/stats/selection.csv"
# The first models take about half of the time, and the hybrid the rest.
FIRST_FITS = shard_files("fits/first", shards_for(0.5))
HYBRID_FITS = shard_files("fits/hybrid", shards_for(0.5))
PAPER_FITS = f"{WORK}/fits/paper.csv"
RIVAL_FILES = exit_on_mistake(rival_files, CONFIG.extra_models)
RIVALS = dict(zip(RIVAL_FILES, CONFIG.extra_models))


rule fit_first_models:
    input:
        study=STUDY,
    output:
        fits=shard_file("fits/first"),
    priority: 1
    params:
        method=FIT_METHOD,
        models=PAPER_MODELS[:-1],
    script:
        "../../scripts/fit_models.py"


rule select_td_model:
    input:
        fits=FIRST_FITS,
    output:
        selection=SELECTION,
    localrule: True
    params:
        bic_n=CONFIG.method.bic_n,
    script:
        "../../scripts/select_td_model.py"


rule fit_hybrid:
    input:
        study=STUDY,
        selection=SELECTION,
        simpler=shard_file("fits/first"),
    output:
        fits=shard_file("fits/hybrid"),
    priority: 1
    params:
        method=FIT_METHOD,
        models=["hybrid"],
    script:
        "../../scripts/fit_models.py"


# Or each of a large study's many later jobs would have dozens of inputs, which slows Snakemake.
rule join_fits:
    input:
        fits=FIRST_FITS + HYBRID_FITS,
    output:
        fits=PAPER_FITS,
    localrule: True
    script:
        "../../scripts/join_fits.py"


rule fit_rival:
    input:
        study=STUDY,
        selection=SELECTION,
        simpler=PAPER_FITS,
    output:
        fits=shard_file("fits/rivals/{rival}"),
    params:
        method=FIT_METHOD,
        models=lambda wildcards: [RIVALS[wildcards.rival]],
        model_code=lambda wildcards: hash_of_models(RIVALS[wildcards.rival]),
    script:
        "../../scripts/fit_models.py"


rule gather_fits:
    input:
        study=STUDY,
        fits=FIRST_FITS + HYBRID_FITS,
        rivals=[
            shard_files(f"fits/rivals/{name}", 1 if name == "random" else shards_for(2)) for name in RIVALS
        ],
    output:
        fits=FITS,
    localrule: True
    params:
        bic_n=CONFIG.method.bic_n,
    script:
        "../../scripts/gather_fits.py"


rule map_values:
    input:
        study=STUDY,
        fits=HYBRID_FITS,
        selection=SELECTION,
    output:
        maps=f"{OUT}/stats/value_maps.csv",
    params:
        method=FIT_METHOD,
    script:
        "../../scripts/map_values.py"


rule fits:
    input:
        FITS,
        SELECTION,
        rules.check_study.output,
