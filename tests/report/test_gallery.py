from pathlib import Path

import pytest

from wayfit.config.load import load_config
from wayfit.errors import InputError
from wayfit.report.figures import FIGURES, figures_of
from wayfit.report.gallery import gallery_pictures, generated_texts

ROOT = Path(__file__).parents[2]
DEFAULT = load_config([ROOT / "config.yaml"])


def test_the_gallery_and_the_captions_follow_the_catalogues():
    stale = [
        path for path, text in generated_texts(DEFAULT).items() if (ROOT / path).read_text("utf-8") != text
    ]
    assert not stale, "run: python -m wayfit.report.gallery"


def test_each_figure_of_the_default_run_has_a_light_picture():
    sizes = [(ROOT / "docs" / f"{figure.entry.stem}.webp").stat().st_size for figure in figures_of(DEFAULT)]
    assert sum(sizes) < 2_500_000


def test_each_figure_names_a_rule_that_exists():
    rules = "".join(path.read_text("utf-8") for path in (ROOT / "workflow" / "rules").glob("*.smk"))
    assert all(f"rule {figure.entry.rule}:" in rules for figure in FIGURES.values())


def test_the_papers_figures_keep_their_numbers():
    assert all(
        FIGURES[stem].number == str(FIGURES[stem].entry.number) for stem in FIGURES if "/figure" in stem
    )


def test_an_unfinished_run_gives_no_pictures(tmp_path):
    with pytest.raises(InputError, match="Finish the default run"):
        gallery_pictures(DEFAULT, tmp_path)
