from pathlib import Path

import pytest

from wayfit.config.load import load_config
from wayfit.errors import InputError
from wayfit.figures.registry import figures_of
from wayfit.report.gallery import gallery_page, gallery_pictures

ROOT = Path(__file__).parents[2]
DEFAULT = load_config([ROOT / "config.yaml"])


def test_the_gallery_follows_the_registry():
    page = (ROOT / "docs" / "gallery.md").read_text("utf-8")
    assert page == gallery_page(DEFAULT), "run: python -m wayfit.report.gallery"


def test_each_figure_of_the_default_run_has_a_light_picture():
    sizes = [(ROOT / "docs" / f"{entry.stem}.webp").stat().st_size for entry in figures_of(DEFAULT)]
    assert sum(sizes) < 2_500_000


def test_an_unfinished_run_gives_no_pictures(tmp_path):
    with pytest.raises(InputError, match="Finish the default run"):
        gallery_pictures(DEFAULT, tmp_path)
