"""report.html: one file with everything inside it."""

import base64
import hashlib
import re
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from wayfit.report import findings as outcomes
from wayfit.report.answers import companion_answer, navigation_answer
from wayfit.report.figures import figures_of
from wayfit.report.outline import outline
from wayfit.report.picker import picker_data
from wayfit.report.pictures import lighten
from wayfit.report.results import Results
from wayfit.report.tables import designs_of
from wayfit.stats.published import NOT_APPLICABLE, NOT_REPRODUCED, REPRODUCED
from wayfit.study.study import Study

MOST_ROWS = 200
PICTURE_WIDTH, PICTURE_QUALITY = 1440, 85
_TONES = {
    **dict.fromkeys([REPRODUCED, outcomes.SURVIVES], "yes"),
    **dict.fromkeys([NOT_REPRODUCED, outcomes.FAILS], "no"),
    outcomes.FRAGILE: "doubt",
}


def render_page(results: Results, study: Study | None) -> str:
    """`study` is the navigation study, if the config has one."""
    config = results.config
    findings = outcomes.judge(results.tables) if study else []
    answers = [navigation_answer(results, findings)] if study else []
    answers += [
        companion_answer(results, name) for name in ("relearning", "observer") if getattr(config, name)
    ]
    figures = {
        figure.entry.stem: (
            figure,
            lighten(results.folder / f"{figure.entry.stem}.png", PICTURE_WIDTH, PICTURE_QUALITY),
        )
        for figure in figures_of(config)
    }
    designs = designs_of(config)
    script = _asset("report.js")
    return (
        _environment()
        .get_template("report.html")
        .render(
            config=config,
            answers=answers,
            findings=[finding for finding in findings if finding.verdict != NOT_APPLICABLE],
            not_applicable=[finding for finding in findings if finding.verdict == NOT_APPLICABLE],
            tones=_TONES,
            sections=outline(results),
            figures=figures,
            designs=designs,
            tables={source: design.fill(results.tables, MOST_ROWS) for source, design in designs.items()},
            picker=picker_data(study, results.tables) if study else None,
            style=_asset("report.css"),
            script=script,
            script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        )
    )


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("wayfit.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"base64": _base64, "keys_as_code": _keys_as_code, "grouped": "{:,}".format}
    return environment


def _asset(name: str) -> Markup:
    return Markup((files("wayfit.report") / "templates" / name).read_text(encoding="utf-8"))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _keys_as_code(text: str) -> Markup:
    """Only config keys, so that backticks in a user's name stay as typed."""
    return Markup(re.sub(r"`((?:method|statistics|audit)\.[\w.: ]+)`", r"<code>\1</code>", str(escape(text))))
