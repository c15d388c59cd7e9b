"""Every ```python block in the README and the docs runs. A page's blocks share their variables, as in a notebook."""

import re
import shutil
from pathlib import Path

import pytest

from wayfit.config.method import Method
from wayfit.models.own.load import declared_by
from wayfit.models.paper import Paper

ROOT = Path(__file__).parents[1]
EXAMPLE = (ROOT / "examples" / "own-model" / "hybrid_recency.py").read_text("utf-8")
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if BLOCK.search(page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(
        ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("results", ".snakemake")
    )
    shutil.copy(ROOT / "config.yaml", tmp_path)
    monkeypatch.chdir(tmp_path)
    text, variables = page.read_text("utf-8"), {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        # Blank lines in front, so that an error names the page's own line.
        exec(compile("\n" * text.count("\n", 0, block.start(1)) + block[1], page, "exec"), variables)
        # A model file does nothing until it is loaded. The shipped example has tests of its own.
        if (declare := variables.pop("declare", None)) and block[1] != EXAMPLE:
            declared_by("shown", declare, Paper(Method()))


def test_the_manual_shows_the_model_that_is_shipped():
    assert EXAMPLE in BLOCK.findall((ROOT / "docs" / "own-model.md").read_text("utf-8"))
