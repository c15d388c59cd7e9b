# `make` builds .venv and runs the workflow. docs/install.md gives the same steps without make.

PYTHON ?= python3
CORES ?= 8
# `make SHOW_JOBS=1` prints Snakemake's own account of every job, in place of the progress bar.
RUN := .venv/bin/python -m

.PHONY: all setup test lint lock reference

all: setup
	$(RUN) snakemake --cores $(CORES) $(if $(SHOW_JOBS),,--logger wayfit)

setup:
	@"$(PYTHON)" tools/set_up.py

test: setup
	$(RUN) pytest --numprocesses auto --maxprocesses 8 --dist loadfile

lint: setup
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	.venv/bin/snakefmt --check Snakefile workflow
	$(RUN) snakemake --lint

# After changing the dependencies in pyproject.toml. Needs uv.
lock:
	"$(PYTHON)" tools/lock.py

# After a change that is meant to alter the default study's numbers.
reference: setup
	rm -f reference/paper.yaml
	$(RUN) snakemake freeze --cores $(CORES)
