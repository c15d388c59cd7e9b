"""The report of a real run in headless Chromium, opened as a file."""

import shutil

import numpy as np
import pytest

from tests.whole_run import GROUPS, PEOPLE, PHASES, TOUR
from wayfit.report import picker
from wayfit.report.page import write_up

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
OPEN_ALL = "document.querySelectorAll('details').forEach(details => details.open = true)"


@pytest.fixture(scope="module")
def opened(results, tmp_path_factory):
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    file = tmp_path_factory.mktemp("browser") / "report.html"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(picker, "VISITS_IN_A_RUN", 500)  # so that so few people take several runs
        file.write_text(write_up(results)["page"], encoding="utf-8")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=FLAGS)
        page, events = browser.new_page(offline=True), []
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(str(error)))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith("data:") or events.append(request.url))
        yield page, events, file
        browser.close()


@pytest.fixture
def page(opened):
    page, events, file = opened
    events.clear()
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(file.as_uri())
    page.wait_for_selector("#picker")
    yield page
    assert events == [file.as_uri()], "there should be no error, no dialog, and no request but for the file"


def shows(page, person):
    position = page.locator("#participant option").all_text_contents().index(person)
    page.wait_for_selector(f"#picker[data-shown='{position}']", timeout=10_000)


def choose(page, person, phase=None, trial=0):
    page.select_option("#participant", label=person)
    shows(page, person)
    if phase:
        page.select_option("#phase", label=phase)
    page.fill("#trial", str(trial))


def phase_shown(page):
    return page.text_content("#phase option:checked")


def cells(page, table):
    return page.eval_on_selector_all(
        f"#{table} tbody tr", "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )


def best_fits(results):
    fits = results.tables["fits.csv"]
    return fits[fits["model"] == fits["phase"].map(results.best_models)]


def test_a_known_walk_is_drawn(page):
    choose(page, "007", PHASES[0])
    assert page.text_content("#route") == "Rooms: 1 → 2 → 1 → 4 → 5 → 6 → 9"
    assert page.inner_text("#walk") == "Trial 1: goal <i>pear</i>, layout open, 6 moves, reached"
    assert [page.locator(f"#map .{mark}").count() for mark in ("move", "goal", "other")] == [6, 1, 5]
    start, goal = (page.locator(f"#map .{mark}").bounding_box() for mark in ("start", "goal"))
    assert start["x"] < goal["x"] and start["y"] < goal["y"]


def test_each_layout_has_its_own_doors(page):
    doors = []
    for phase in (PHASES[0], PHASES[2]):
        choose(page, "007", phase)
        doors.append(page.get_attribute("#map .door", "d").count("M"))
    assert doors == [24, 22]


def test_unfinished_and_cut_trials_are_marked(page):
    choose(page, "007", PHASES[0], trial=1)
    marks = [page.locator(f"#lengths .{mark}").get_attribute("x") for mark in ("unfinished", "cut")]
    assert marks == ["1.1", "2.1"]
    assert "never reaches the goal" in page.inner_text("#problems")
    assert page.inner_text("#about") == f"arm: {GROUPS[0]}."


def test_the_colours_of_the_moves_add_up_to_the_fit(page, results):
    surprises = []
    for trial in range(6):
        choose(page, "7", PHASES[2], trial)
        surprises += page.eval_on_selector_all(
            "#map .move", "moves => moves.map(move => +move.dataset.surprise)"
        )
    fit = best_fits(results).query("participant == '7' and phase == @PHASES[2]").iloc[0]
    assert len(surprises) == fit["n_choices"]
    assert sum(surprises) / 2 == pytest.approx(fit["nll"] / np.log(2), rel=0.1)
    choose(page, "7", TOUR)
    assert page.locator("#map .move").count() == page.locator("#map .move[data-surprise='-1']").count() > 0


def test_everyone_has_their_own_walks_fits_and_intervals(page, results):
    steps, fits, intervals = map(results.tables.get, ("data/steps.csv", "fits.csv", "audit/intervals.csv"))
    assert page.evaluate("JSON.parse(document.getElementById('picker-data').textContent).runs.length") > 1
    for person in PEOPLE:
        choose(page, person, PHASES[2], trial=3)
        rooms = steps.query("participant == @person and trial == 16")["room"]
        assert page.text_content("#route") == f"Rooms: {' → '.join(rooms)}"
        own = "participant == @person and phase == @PHASES[2]"
        assert [row[1] for row in cells(page, "fits")] == [f"{bic:.1f}" for bic in fits.query(own)["bic"]]
        estimates = [float(row[1]) for row in cells(page, "intervals")]
        assert estimates == pytest.approx(intervals.query(own)["estimate"].tolist(), abs=0.006)


def test_the_worst_fitted_come_first_and_a_click_opens_them(page, results):
    sums = best_fits(results).groupby("participant")[["nll", "chance_nll"]].sum()
    fit = (1 - sums["nll"] / sums["chance_nll"]).sort_values()
    rows = cells(page, "everyone")
    assert [row[0] for row in rows] == fit.index[: len(rows)].tolist()
    assert float(rows[0][2]) == pytest.approx(fit.iloc[0], abs=0.006)
    shows(page, fit.index[0])

    page.click("#everyone thead button:has-text('Fit')")
    page.click("#everyone tbody tr")
    shows(page, fit.index[-1])
    page.locator(".strip:has-text('Unfinished') circle[data-position='0']").click(force=True)
    shows(page, "007")


def test_the_chosen_phase_outlasts_someone_who_lacks_it(page):
    assert phase_shown(page) == PHASES[0], "it should open on a phase that is fitted"
    choose(page, PEOPLE[-2], PHASES[1])
    page.click("#next")
    shows(page, "lacks a phase")
    assert phase_shown(page) == PHASES[0]
    assert f"No trials in {PHASES[1]}." in page.inner_text("#about")
    page.click("#previous")
    shows(page, PEOPLE[-2])
    assert phase_shown(page) == PHASES[1]


def test_the_opening_fits_a_screen_and_most_is_folded(page):
    answers = page.locator("#answers").bounding_box()
    assert answers["y"] + answers["height"] < 1080
    assert len(page.inner_text("main").split()) < 3000


def test_each_answer_opens_its_evidence(page):
    for target in set(page.eval_on_selector_all("#answers a", "links => links.map(link => link.hash)")):
        page.locator(f"#answers a[href='{target}']").first.dispatch_event("click")
        assert page.eval_on_selector(target, "node => !node.closest('details:not([open])')"), target


def test_a_figure_is_saved_as_its_pdf(page, results):
    with page.expect_download() as download:
        page.click("#figure-learning a[download]")
    assert (
        download.value.path().read_bytes()
        == (results.folder / "figures" / download.value.suggested_filename).read_bytes()
    )


def test_names_stay_text(page):
    page.evaluate(OPEN_ALL)
    assert PHASES[0] in page.inner_text("#methods")
    assert "<u>c</u>" in page.inner_text("#stats_group_means")
    assert page.locator("script").count() == 2
    assert page.locator("u, img:not([src^='data:'])").count() == 0
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")


def test_on_a_phone_tables_keep_their_row_names_and_say_that_they_scroll(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate(OPEN_ALL)
    for table in ("#everyone", "#stats_models table"):
        page.wait_for_selector(f".scrolls:has({table.split()[0]}), {table.split()[0]} .scrolls")
        name, last = (page.locator(f"{table} tbody {cell}").last for cell in ("th", "td"))
        before = name.bounding_box()["x"]
        page.eval_on_selector(table, "table => table.parentElement.scrollLeft = 10000")
        assert name.bounding_box()["x"] == pytest.approx(before, abs=1)
        assert name.bounding_box()["width"] < 390 / 2 < last.bounding_box()["x"] < 390


def test_nothing_runs_off_the_page(page):
    page.evaluate(OPEN_ALL)
    for media, width in (("screen", 360), ("print", 673), ("screen", 1280)):
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width, media
