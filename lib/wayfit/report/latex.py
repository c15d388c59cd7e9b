"""The main tables as LaTeX: one file for each, and a document that holds them all."""

import unicodedata

from wayfit.report.results import Results
from wayfit.report.table_designs import Table
from wayfit.report.tables import designs_of

DOCUMENT = "tables"
# A landscape A4 page holds about this many characters across, and the gap between two columns is about two.
_LINE, _GAP, _NARROWEST = 160, 2, 12
_PREAMBLE = r"""% Compile with pdflatex.
% To use a table elsewhere, \input its file and load the last three packages.
\documentclass[10pt]{article}
\usepackage[a4paper,landscape,margin=18mm]{geometry}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{array,booktabs,longtable}
"""
_GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ",
        [
            *(
                "alpha",
                "beta",
                "gamma",
                "delta",
                "varepsilon",
                "zeta",
                "eta",
                "theta",
                "iota",
                "kappa",
                "lambda",
            ),
            *("mu", "nu", "xi", "pi", "rho", "sigma", "tau", "upsilon", "varphi", "chi", "psi", "omega"),
            *("Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Upsilon", "Phi", "Psi", "Omega"),
        ],
        strict=True,
    )
)
_MATHS = {
    "−": "-",
    "<": "<",
    ">": ">",
    "|": "|",
    "≈": r"\approx",
    "≤": r"\leq",
    "≥": r"\geq",
    "±": r"\pm",
    "×": r"\times",
    "²": "^2",
}
_COMMANDS = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    # In braces, these neither join into a ligature nor are taken for an argument of the \\ before them.
    **{character: f"{{{character}}}" for character in "[]*"},
    **{character: f"{character}{{}}" for character in "-,"},
    **{character: f"${code}$" for character, code in _MATHS.items()},
    **{letter: f"$\\{name}$" for letter, name in _GREEK.items()},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"`": r"\textasciigrave{}", '"': r"\textquotedbl{}", "'": "'{}", "’": "'{}", "‘": "{}`{}"},
    **{"“": "{}``", "”": "''{}", "–": r"\textendash{}", "—": r"\textemdash{}"},
}
_NOT_IN_T1 = "ĦħĸĿŀŉŦŧſ"


def escape(text: str) -> str:
    """Text that prints as typed. A character that pdfLaTeX has no glyph for prints as its code point."""
    return "".join(map(_character, unicodedata.normalize("NFC", text))).replace(",{} ", ", ")


def _character(character: str) -> str:
    if character in _COMMANDS:
        return _COMMANDS[character]
    if character.isspace():
        return " "
    if " " < character <= "~" or ("¡" <= character <= "ſ" and character not in _NOT_IN_T1):
        return character
    return f"{{[}}U+{ord(character):04X}{{]}}"


def latex_files(results: Results) -> dict[str, str]:
    """Each file's text, by its name without .tex."""
    files = {
        design.name: latex_table(
            design.fill(results.tables), design.name, simulated=results.is_simulated(source)
        )
        for source, design in designs_of(results.config).items()
        if design.main
    }
    inputs = "".join(f"\\input{{{name}}}\n" for name in files)
    return files | {DOCUMENT: f"{_PREAMBLE}\\begin{{document}}\n{inputs}\\end{{document}}\n"}


def latex_table(table: Table, label: str, *, simulated: bool) -> str:
    if not table.rows:
        return f"% {table.source} has no rows.\n"
    caption = escape(f"{table.title}{' (simulated data)' if simulated else ''}. {table.note}".strip())
    header = "\\toprule\n" + _row([column.header for column in table.columns]) + "\\midrule\n"
    return (
        f"% From {table.source}\n\\begingroup\\footnotesize\\setlength{{\\tabcolsep}}{{4pt}}"
        f"\\setlength{{\\LTcapwidth}}{{0.8\\linewidth}}\n\\begin{{longtable}}{{{_column_types(table)}}}\n"
        f"\\caption{{{caption}}}\\label{{tab:{label}}}\\\\\n{header}\\endfirsthead\n{header}\\endhead\n"
        f"\\bottomrule\n\\endfoot\n{''.join(map(_row, table.rows))}\\end{{longtable}}\n\\endgroup\n"
    )


def _row(cells: list[str]) -> str:
    return " & ".join(map(escape, cells)) + " \\\\\n"


def _column_types(table: Table) -> str:
    """Numbers go to the right. The longest columns of text wrap, until the table fits the page."""
    widths = [
        max(len(column.header), *(len(row[at]) for row in table.rows))
        for at, column in enumerate(table.columns)
    ]
    numeric = [column.numeric for column in table.columns]
    limit = min(max(widths), _LINE)
    while (
        limit > _NARROWEST
        and sum(
            _GAP + (width if is_number else min(width, limit))
            for width, is_number in zip(widths, numeric, strict=True)
        )
        > _LINE
    ):
        limit -= 1
    wrapped = f">{{\\raggedright\\arraybackslash}}p{{{limit / _LINE:.3f}\\linewidth}}"
    return "".join(
        "r" if is_number else "l" if width <= limit else wrapped
        for width, is_number in zip(widths, numeric, strict=True)
    )
