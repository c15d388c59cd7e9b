# The object that Snakemake gives each script, declared for mypy.
from typing import Any

snakemake: Any
