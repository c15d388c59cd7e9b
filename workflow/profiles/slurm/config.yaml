# snakemake --profile workflow/profiles/slurm. See docs/cluster.md.
executor: slurm
jobs: 100
# Seconds to wait for a shared disk to show a job's outputs.
latency-wait: 60
rerun-incomplete: true
# A group's small jobs run a few at a time, inside one allocation of this many cores.
cores: 4
default-resources:
  mem_mb: 2000
  runtime: 30
