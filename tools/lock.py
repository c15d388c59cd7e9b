"""Derive envs/ from pyproject.toml, and check that it installs everywhere. This is `make lock`, and needs uv.

Versions that are already locked are kept. Arguments go to uv, so `--upgrade` takes the newest ones.
"""

import itertools
import subprocess
import sys
import tempfile

from set_up import LOCK, PROJECT, supported_pythons

CONDA_ENVIRONMENT = LOCK.with_name("wayfit.yaml")
HEADER = "# Made from pyproject.toml by `make lock`. Do not edit.\n"
PLATFORMS = [
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
    *("aarch64-apple-darwin", "x86_64-apple-darwin", "x86_64-pc-windows-msvc"),
]
# Snakemake needs connection-pool, which has no wheel. It is pure Python, so it needs no compiler either.
WHEELS_ONLY = ["--only-binary", ":all:", "--no-binary", "connection-pool"]


def resolve(*options: object) -> str:
    command = ["uv", "pip", "compile", PROJECT, "--universal", "--python-version", supported_pythons()[0]]
    command += [*WHEELS_ONLY, "--no-header", "--no-annotate", *options]
    return subprocess.check_output(list(map(str, command)), text=True)


def write_environments(options: list[str]) -> None:
    everything = resolve("--extra", "dev", "--output-file", LOCK, *options)
    LOCK.write_text(HEADER + everything, encoding="utf-8", newline="\n")
    packages = "".join(f"      - {line}\n" for line in resolve("--constraint", LOCK).splitlines())
    CONDA_ENVIRONMENT.write_text(
        f"{HEADER}channels:\n  - conda-forge\n"
        f"dependencies:\n  - python={supported_pythons()[0]}\n  - pip\n  - pip:\n{packages}",
        encoding="utf-8",
        newline="\n",
    )


def installs(platform: str, python: str) -> bool:
    with tempfile.TemporaryDirectory() as target:
        command = ["uv", "pip", "install", "--dry-run", "--quiet", "--target", target, "-r", str(LOCK)]
        command += [*WHEELS_ONLY, "--python-platform", platform, "--python-version", python]
        works = subprocess.run(command).returncode == 0
    print(f"{platform}, Python {python}: {'resolves to wheels' if works else 'FAILS'}")
    return works


if __name__ == "__main__":
    write_environments(sys.argv[1:])
    outcomes = list(itertools.starmap(installs, itertools.product(PLATFORMS, supported_pythons())))
    sys.exit(not all(outcomes))
