"""The docs' gallery, made from the registry of figures.

From the root of a checkout, `python -m wayfit.report.gallery [results/paper]`.
"""

import argparse
from pathlib import Path

from wayfit.config.load import load_config
from wayfit.config.schema import Config
from wayfit.errors import InputError, exit_on_mistake
from wayfit.figures.entry import FigureEntry
from wayfit.figures.registry import NUMBERS, SETS, figures_of
from wayfit.report.pictures import lighten
from wayfit.running.files import write_text

PICTURE_WIDTH, PICTURE_QUALITY = 1000, 80
_INTRODUCTION = """\
# Gallery

These are the figures as the default run draws them. **All of the data here is simulated.** Each is written to
`results/{name}/figures/` as a PDF and a PNG. To make one, with only the steps and the other figures that go with it,
ask for its file:

    snakemake results/{name}/figures/figure5_parameters.pdf --cores 8

This page is generated. After a default run, `python -m wayfit.report.gallery results/{name}` rewrites it and its
pictures. Without the folder, it rewrites only the text.
"""


def gallery_page(config: Config) -> str:
    drawn, parts = figures_of(config), [_INTRODUCTION.format(name=config.name)]
    for figure_set in SETS:
        parts.append(f"## {figure_set.title}\n")
        parts += [_section(entry, is_drawn=entry in drawn) for entry in figure_set.entries]
    return "\n".join(parts)


def gallery_pictures(config: Config, results: Path) -> dict[Path, bytes]:
    """By their path in the checkout."""
    sources = {
        Path("docs", f"{entry.stem}.webp"): results / f"{entry.stem}.png" for entry in figures_of(config)
    }
    if absent := [source for source in sources.values() if not source.is_file()]:
        raise InputError(f"There is no {absent[0]}. Finish the default run first: snakemake --cores 8")
    return {path: lighten(source, PICTURE_WIDTH, PICTURE_QUALITY).webp for path, source in sources.items()}


def _section(entry: FigureEntry, *, is_drawn: bool) -> str:
    picture = f"![{entry.title}]({entry.stem}.webp)" if is_drawn else "It is not part of the default run."
    return (
        f"### Figure {NUMBERS[entry.name]}. {entry.title}\n\n{picture}\n\n{entry.caption}\n\n"
        f"`{entry.stem}.pdf`, from `{entry.source}`.\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="?", type=Path, help="a finished default run, for the pictures")
    results = parser.parse_args().results
    config = exit_on_mistake(load_config, [Path("config.yaml")], {})
    pictures = exit_on_mistake(gallery_pictures, config, results) if results else {}
    write_text(gallery_page(config), "docs/gallery.md")
    for path, picture in pictures.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(picture)


if __name__ == "__main__":
    main()
