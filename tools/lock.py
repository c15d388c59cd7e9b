"""Derive envs/ from pyproject.toml, and check that it installs everywhere. This is `make lock`, and needs uv.

Versions that are already locked are kept. Arguments go to uv, so `--upgrade` takes the newest ones.
"""

import subprocess
import sys
import tempfile

from set_up import LOCK, PROJECT, required_python

CONDA_ENVIRONMENT = LOCK.with_name("wayfit.yaml")
HEADER = "# Made from pyproject.toml by `make lock`. Do not edit.\n"
PLATFORMS = [
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
    *("aarch64-apple-darwin", "x86_64-pc-windows-msvc"),
]
# Snakemake needs these two, which have no wheels.
WHEELS_ONLY = ["--only-binary", ":all:", "--no-binary", "connection-pool", "--no-binary", "immutables"]


def resolve(*options: object) -> str:
    command = ["uv", "pip", "compile", PROJECT, "--universal", "--python-version", required_python()]
    command += [*WHEELS_ONLY, "--no-header", "--no-annotate", *options]
    return subprocess.check_output(list(map(str, command)), text=True)


def write_environments(options: list[str]) -> None:
    everything = resolve("--extra", "dev", "--output-file", LOCK, *options)
    LOCK.write_text(HEADER + everything, encoding="utf-8", newline="\n")
    packages = "".join(f"      - {line}\n" for line in resolve("--constraint", LOCK).splitlines())
    CONDA_ENVIRONMENT.write_text(
        f"{HEADER}channels:\n  - conda-forge\n"
        f"dependencies:\n  - python={required_python()}\n  - pip\n  - pip:\n{packages}",
        encoding="utf-8",
        newline="\n",
    )


def installs(platform: str) -> bool:
    with tempfile.TemporaryDirectory() as target:
        command = ["uv", "pip", "install", "--dry-run", "--quiet", "--target", target, "-r", str(LOCK)]
        command += [*WHEELS_ONLY, "--python-platform", platform, "--python-version", required_python()]
        works = subprocess.run(command).returncode == 0
    print(f"{platform}: {'resolves' if works else 'FAILS'}")
    return works


if __name__ == "__main__":
    write_environments(sys.argv[1:])
    outcomes = list(map(installs, PLATFORMS))
    sys.exit(not all(outcomes))
