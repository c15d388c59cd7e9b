"""report.html, one file with everything inside it, and answers.txt."""

import base64
import hashlib
from importlib.resources import files
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from wayfit.figures.entry import FigureEntry
from wayfit.report.answers import answers_of, answers_text, simulation_notice
from wayfit.report.methods import methods_of
from wayfit.report.outline import OPEN_WORDS, outline
from wayfit.report.passages import passages_of
from wayfit.report.picker import picker_data
from wayfit.report.pictures import Picture, lighten
from wayfit.report.results import Results
from wayfit.report.shown import latex_tables
from wayfit.report.terms import named_in, terms_of
from wayfit.stats.published import NOT_REPRODUCED, REPRODUCED

PICTURE_WIDTH, PICTURE_QUALITY = 1440, 85
_SCRIPTS = ("page.js", "map.js", "everyone.js", "picker.js")


def write_up(results: Results) -> dict[str, str]:
    """The `page` and the `answers`, which come from the same passages."""
    passages, terms = passages_of(results), terms_of(results)
    topics = outline(results, passages)
    answers = answers_of(results, topics)
    first_terms = named_in((answer.text for given in answers.values() for answer in given), terms)
    script = Markup("\n").join(map(_asset, _SCRIPTS))

    def picture_of(figure: FigureEntry) -> Picture:
        return lighten(results.folder / f"{figure.stem}.png", PICTURE_WIDTH, PICTURE_QUALITY)

    page = _template().render(
        config=results.config,
        notice=simulation_notice(results),
        answers=answers,
        first_terms=first_terms,
        terms=terms,
        sections=[(section, list(own)) for section, own in groupby(topics, lambda topic: topic.section)],
        open_words=OPEN_WORDS / max(sum(topic.is_open for topic in topics), 1),
        picture_of=picture_of,
        pdf_of=lambda figure: (results.folder / f"{figure.stem}.pdf").read_bytes(),
        in_latex=latex_tables(results.config),
        tones={REPRODUCED: "yes", NOT_REPRODUCED: "no"},
        picker=picker_data(results) if results.config.data else None,
        methods=methods_of(results, passages, terms),
        style=_asset("report.css"),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )
    return {"page": page, "answers": answers_text(results, answers, first_terms)}


def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("wayfit.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"base64": _base64, "grouped": "{:,}".format}
    return environment.get_template("report.html")


def _asset(name: str) -> Markup:
    return Markup((files("wayfit.report") / "templates" / name).read_text(encoding="utf-8"))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
