# snakemake --profile workflow/profiles/slurm. See docs/running.md.
executor: slurm
jobs: 100
# Seconds to wait for a shared disk to show a job's outputs.
latency-wait: 60
# A group's small jobs share one allocation of this many cores, and run in turn.
cores: 1
group-components: [figures=40]
