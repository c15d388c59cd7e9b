"""Which jobs an edit to the code reaches."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LIST_KEYS = """
import json
print(json.dumps({key: recipe.rule for key, recipe in RECIPES.of_everything().items() if recipe.outputs}))
sys.exit()
"""
SIMULATES_OR_FITS = re.compile(r"(simulate|fit|refit|recover|select|weigh|run)_|read_study|gather_fits")


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workflow")
    for name in ("lib", "scripts", "workflow", "envs"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.nb?"))
    for name in ("config.yaml", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    snakefile = (
        (ROOT / "Snakefile").read_text(encoding="utf-8").replace("manage_run(", "RECIPES = complete_rules(")
    )
    start = f"import sys\nsys.path.insert(0, {str(folder / 'lib')!r})\n"
    start += "from wayfit.running.rules import complete_rules\n"
    (folder / "Snakefile").write_text(start + snakefile + LIST_KEYS, encoding="utf-8")
    return folder


def jobs(folder):
    command = [sys.executable, "-m", "snakemake", "--dry-run", "--config", "simulation={model: q_learning}"]
    return json.loads(subprocess.check_output(command, cwd=folder).splitlines()[-1])


def rules_reached(folder, *patterns):
    before = jobs(folder)
    for pattern in patterns:
        files = list((folder / "lib" / "wayfit").glob(pattern))
        assert files, pattern
        for file in files:
            file.write_bytes(file.read_bytes() + b"\n# edited\n")
    return {rule for key, rule in jobs(folder).items() if key not in before}


def test_editing_a_label_a_sentence_or_a_figure_reruns_no_simulation_and_no_fit(copy):
    words = [
        "words/*.py",
        "figures/*.py",
        "report/**/*.py",
        "**/sentences.py",
        "**/figures.py",
        "**/*summary.py",
    ]
    reached = rules_reached(copy, *words)
    assert {"draw_paper", "write_report"} <= reached
    assert not set(filter(SIMULATES_OR_FITS.match, reached))


def test_editing_the_simulated_model_simulates_again(copy):
    assert {"simulate_study", "fit_hybrid", "write_report"} <= rules_reached(
        copy, "models/rivals/q_learning.py"
    )
