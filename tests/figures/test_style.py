from pkgutil import resolve_name

import matplotlib as mpl
import pandas as pd
import pytest
from matplotlib import font_manager
from matplotlib.backends.backend_pdf import PdfPages

from tests.figures.reading import drawn
from tests.stats.made_up import made_up_trials
from wayfit.figures import fonts
from wayfit.figures.registry import FIGURES, NUMBERS, SETS
from wayfit.figures.style import save_figure
from wayfit.stats.learning import learning_curves

# matplotlib warns of each character that it draws as a box.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def figure(phase="day"):
    trials = made_up_trials(pd.DataFrame({"participant": ["a", "b"], "phase": phase}))
    return drawn("learning", {"learning_curves": learning_curves(trials, {})})


def test_each_entry_has_its_own_name_and_a_function_and_the_papers_keep_their_numbers():
    assert len(FIGURES) == sum(len(each.entries) for each in SETS)
    for name, entry in FIGURES.items():
        assert callable(resolve_name(entry.draw))
        assert entry.file.startswith(f"figure{NUMBERS[name]}_") == NUMBERS[name].isdigit()


def test_a_users_settings_change_no_byte(tmp_path):
    save_figure(figure(), [tmp_path / "a.pdf", tmp_path / "a.png"])
    theirs = {
        "text.usetex": True,
        "font.family": "No Such Font",
        "lines.marker": "x",
        "savefig.bbox": "tight",
    }
    with mpl.rc_context(theirs | {"axes.formatter.use_mathtext": True, "figure.autolayout": True}):
        save_figure(figure(), [tmp_path / "b.pdf", tmp_path / "b.png"])
        assert mpl.rcParams["text.usetex"]
    for suffix in ("pdf", "png"):
        assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()


def test_a_figure_that_the_user_saves_has_no_type_3_font(tmp_path):
    figure().savefig(tmp_path / "mine.pdf")
    content = (tmp_path / "mine.pdf").read_bytes()
    assert content.count(b"/FontFile2") == 1
    assert b"/Type3" not in content


def test_a_figure_goes_into_a_users_pdf_of_several_pages(tmp_path):
    with PdfPages(tmp_path / "pages.pdf") as pages:
        pages.savefig(figure("ω and θ"))
        assert pages.get_pagecount() == 1


def test_japanese_and_chinese_draw_in_a_font_that_matplotlib_has_not_yet_listed(tmp_path, monkeypatch):
    own = [font for font in font_manager.fontManager.ttflist if font.fname.startswith(mpl.get_data_path())]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    fonts._family_for.cache_clear()
    fonts._system_families.cache_clear()
    for name, phase in enumerate(["訓練 れんしゅう", "训练 れんしゅう"]):
        save_figure(figure(phase), [tmp_path / f"{name}.png", tmp_path / f"{name}.pdf"])
    assert (tmp_path / "0.png").read_bytes() != (tmp_path / "1.png").read_bytes()
