# For reviewers: what the results were made from, and whether they agree with a frozen reference.

from wayfit.verification import provenance, reference
from wayfit.verification.key_numbers import key_tables

PROVENANCE = f"{OUT}/provenance.json"
RUN = provenance.describe_run(CONFIG, exit_on_mistake(provenance.input_hashes, CONFIG, OUT))
KEY_FILES = [f"{OUT}/{table}" for table in key_tables(CONFIG)]


# It waits for every study, so that it never vouches for results that are still to be remade.
rule record_provenance:
    input:
        ANALYSES,
    output:
        PROVENANCE,
    localrule: True
    params:
        run=RUN,
    script:
        "../../scripts/record_provenance.py"


# Neither rule declares an output, which Snakemake would delete: the reference is the user's to keep, and
# the comparison matters most when the job fails. Both look at the reference before any work is done.
rule verify:
    input:
        lambda wildcards: exit_on_mistake(reference.find_reference, CONFIG.name) and KEY_FILES,
    log:
        f"{OUT}/logs/verify.log",
        comparison=f"{OUT}/verification.csv",
    localrule: True
    params:
        run=RUN,
        tables=key_tables(CONFIG),
        reference=lambda wildcards: hash_of_files(str(reference.find_reference(CONFIG.name))),
        simulated=provenance.simulates(CONFIG),
    script:
        "../../scripts/verify.py"


rule freeze:
    input:
        lambda wildcards: exit_on_mistake(reference.free_path, CONFIG.name) and KEY_FILES,
    localrule: True
    params:
        run=RUN,
        tables=key_tables(CONFIG),
    script:
        "../../scripts/freeze.py"
