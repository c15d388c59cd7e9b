"""The report in headless Chromium, opened as a file."""

import shutil

import pytest

from wayfit.report import picker
from wayfit.report.page import render_page

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]


@pytest.fixture(scope="module")
def opened(results, dataset):
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    file = results.folder / "report.html"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(picker, "VISITS_IN_A_RUN", 200)  # so that the six people take several runs
        file.write_text(render_page(results, dataset.study), encoding="utf-8")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=FLAGS)
        page, events = browser.new_page(offline=True), []
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(str(error)))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith("data:") or events.append(request.url))
        page.goto(file.as_uri())
        page.wait_for_selector("#picker")
        yield page, events, file
        browser.close()


@pytest.fixture
def page(opened):
    page, events, file = opened
    yield page
    assert events == [file.as_uri()], (
        "there should be no error, no dialog, and no request but for the file itself"
    )


def choose(page, position, phase=0, trial=0):
    page.select_option("#participant", index=position)
    page.wait_for_selector(f"#picker[data-shown='{position}']")
    page.select_option("#phase", index=phase)
    page.fill("#trial", str(trial))


def cells(page, table):
    return page.eval_on_selector_all(
        f"#{table} tbody tr", "rows => rows.map(r => [...r.cells].map(c => c.textContent))"
    )


def test_a_known_walk_is_drawn(page):
    choose(page, 0)
    assert page.inner_text("#route") == "Rooms: 1 → 2 → 1 → 4 → 5 → 6 → 9"
    assert page.inner_text("#walk") == "Trial 1: goal <i>pear</i>, 6 moves, reached"
    assert [page.locator(f"#map .{mark}").count() for mark in ("move", "goal", "other")] == [6, 1, 5]
    start, goal = (page.locator(f"#map .{mark}").bounding_box() for mark in ("start", "goal"))
    assert start["x"] < goal["x"] and start["y"] < goal["y"]


def test_everyone_has_their_own_walks_fits_and_intervals(page, steps, results):
    people, phase = steps["participant"].unique().tolist(), steps["phase"].iloc[-1]
    assert page.locator("#participant option").all_text_contents() == people
    assert page.evaluate("JSON.parse(document.getElementById('picker-data').textContent).runs.length") > 1
    for position, person in enumerate(people):
        choose(page, position, phase=1, trial=3)
        rooms = steps.query("participant == @person and trial == 10")["room"]
        assert page.inner_text("#route") == f"Rooms: {' → '.join(map(str, rooms))}"
        fits = results.rows("fits.csv", participant=person, phase=phase)
        assert [row[-1] for row in cells(page, "fits")] == [f"{fit['bic']:.1f}" for fit in fits]
        (interval,) = results.rows("audit/intervals.csv", participant=person, phase=phase)
        assert cells(page, "intervals") == [["ω", "0.500", f"[{interval['low']:.3f}, 0.900]", "0.321", ""]]
    assert page.is_disabled("#next")
    page.click("#previous")
    page.wait_for_selector("#picker[data-shown='4']")


def test_names_stay_text(page, steps):
    assert steps["phase"].iloc[0] in page.inner_text("#answer")
    assert "<u>c</u>" in page.inner_text("#stats_group_means")
    assert page.locator("script").count() == 2
    assert page.locator("u, img:not([src^='data:'])").count() == 0
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")


@pytest.mark.parametrize(("media", "width"), [("screen", 360), ("print", 673), ("screen", 1280)])
def test_nothing_runs_off_the_page(page, media, width):
    page.emulate_media(media=media)
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
