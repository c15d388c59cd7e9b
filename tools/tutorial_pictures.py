"""The pictures of the tutorial and the README, from a finished run of examples/tutorial. It needs chromium.

From the root of a checkout: python tools/tutorial_pictures.py examples/tutorial/results/town
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from wayfit.report.pictures import lighten

FIGURES = {"tutorial_maze": "maze_check", "tutorial_groups": "population_groups"}
PARTS = {"report_answers": "#answers", "report_participants": "#picker"}
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
WIDTH, QUALITY = 1100, 80


def save(name: str, png: Path) -> None:
    Path("docs", "figures", f"{name}.webp").write_bytes(lighten(png, WIDTH, QUALITY).webp)


def main(results: Path) -> None:
    for name, figure in FIGURES.items():
        save(name, results / "figures" / f"{figure}.png")
    with sync_playwright() as driver, TemporaryDirectory() as folder:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(offline=True, device_scale_factor=1.5)
        page.goto((results / "report.html").resolve().as_uri())
        for name, part in PARTS.items():
            png = Path(folder, f"{name}.png")
            page.locator(part).screenshot(
                path=png, style=f"nav {{ display: none; }} {part} {{ padding: 1rem; }}"
            )
            save(name, png)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
