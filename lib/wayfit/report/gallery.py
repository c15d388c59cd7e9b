"""The files that are made from the figures' catalogues: the docs' gallery, and Snakemake's captions.

From the root of a checkout, `python -m wayfit.report.gallery [results/paper]`.
"""

import argparse
import re
from itertools import groupby
from pathlib import Path

from wayfit.config.load import load_config
from wayfit.config.schema import Config
from wayfit.errors import InputError
from wayfit.report.figures import FIGURES, Listed, figures_of
from wayfit.report.pictures import lighten
from wayfit.running.files import write_text

PICTURE_WIDTH, PICTURE_QUALITY = 1000, 80
_INTRODUCTION = """\
# Gallery

Each figure as the default run draws it. **All of the data here is simulated.** A command makes its figure as a PDF
and a PNG, after the steps that it needs. Figures that share a rule are drawn together. Tables are under
`results/{name}/`.

This page is generated. After a default run, `python -m wayfit.report.gallery results/{name}` rewrites it, its
pictures and the captions in `workflow/report/`. Without the folder, it rewrites only the text.
"""


def generated_texts(config: Config) -> dict[Path, str]:
    """By their path in the checkout."""
    captions = {
        Path("workflow/report", f"{Path(stem).name}.rst"): _caption(figure)
        for stem, figure in FIGURES.items()
    }
    return captions | {Path("docs/gallery.md"): _gallery(config)}


def gallery_pictures(config: Config, results: Path) -> dict[Path, bytes]:
    sources = {
        Path("docs", f"{figure.entry.stem}.webp"): results / f"{figure.entry.stem}.png"
        for figure in figures_of(config)
    }
    if absent := [source for source in sources.values() if not source.is_file()]:
        raise InputError(f"There is no {absent[0]}. Finish the default run first: snakemake --cores 8")
    return {path: lighten(source, PICTURE_WIDTH, PICTURE_QUALITY).webp for path, source in sources.items()}


def _caption(figure: Listed) -> str:
    entry = figure.entry
    caption = re.sub(r"([\\*`|_])", r"\\\1", entry.caption)
    return f"**Figure {figure.number}. {entry.title}.** {caption}\n\nRule ``{entry.rule}``, table ``{entry.table}``.\n"


def _gallery(config: Config) -> str:
    drawn, parts = figures_of(config), [_INTRODUCTION.format(name=config.name)]
    for category, figures in groupby(FIGURES.values(), lambda figure: figure.category):
        parts.append(f"## {category}\n")
        parts += [_entry(figure, config.name, is_drawn=figure in drawn) for figure in figures]
    return "\n".join(parts)


def _entry(figure: Listed, name: str, *, is_drawn: bool) -> str:
    entry = figure.entry
    picture, command = f"![{entry.title}]({entry.stem}.webp)", f"results/{name}/{entry.stem}.pdf --cores 8"
    if entry.needs:
        picture = f"It needs `statistics.{entry.needs}`, which the default study does not set."
        command = f"results/my-study/{entry.stem}.pdf --cores 8 --configfile my.yaml"
    elif not is_drawn:
        picture = "It is not part of the default run."
    return (
        f"### Figure {figure.number}. {entry.title}\n\n{picture}\n\n{entry.caption}\n\n"
        f"Rule `{entry.rule}`, table `{entry.table}`.\n\n    snakemake {command}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="?", type=Path, help="a finished default run, for the pictures")
    results = parser.parse_args().results
    try:
        config = load_config([Path("config.yaml")], {})
        pictures = gallery_pictures(config, results) if results else {}
    except InputError as error:
        raise SystemExit(str(error)) from None
    for path, text in generated_texts(config).items():
        write_text(text, path)
    for path, picture in pictures.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(picture)


if __name__ == "__main__":
    main()
