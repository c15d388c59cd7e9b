"""The tables as LaTeX: one file for each, and a document that holds them all."""

import textwrap
from collections.abc import Iterator

from wayfit.report.latex_text import escape, printable
from wayfit.report.results import Results
from wayfit.report.shown import latex_tables
from wayfit.report.tables import Line, Table, table_of

DOCUMENT = "tables"
# In characters of \footnotesize: the width of a portrait page, the gap between columns, and the narrowest wrap.
_LINE, _GAP, _NARROWEST = 100, 1.5, 14
_LINES_ON_A_PAGE = 44
_PREAMBLE = r"""% Compile with pdflatex.
% To use a table elsewhere, \input its file and load the last four packages.
\documentclass[10pt]{article}
\usepackage[a4paper,margin=25mm]{geometry}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[T1]{fontenc}
\usepackage{array,booktabs,graphicx}
"""
# table* spans both columns of a two-column class, and is a plain table in any other.
_FLOAT = r"""\begin{table*}[tp]
\centering
%(caption)s
\footnotesize\setlength{\tabcolsep}{3pt}
\sbox0{\begin{tabular}{%(types)s}
\toprule
%(header)s\midrule
%(body)s\bottomrule
\end{tabular}}
\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi
\usebox0\par\smallskip
%(notes)s
\end{table*}
"""


def latex_files(results: Results) -> dict[str, str]:
    """Each file's text, by its name without .tex."""
    files = {}
    for name, shown in latex_tables(results.config).items():
        table = table_of(shown, results)
        files[name] = f"% From {shown.source}\n{latex_table(table, name) if table else '% It has no rows.'}\n"
    inputs = "".join(f"\\input{{{name}}}\\clearpage\n" for name in files)
    return files | {DOCUMENT: f"{_PREAMBLE}\\begin{{document}}\n{inputs}\\end{{document}}\n"}


def latex_table(table: Table, label: str) -> str:
    """A float cannot break, so a long table becomes several under one number."""
    widths = _widths(table)
    types = "".join(
        "r" if column.numeric else f">{{\\raggedright\\arraybackslash}}p{{{0.53 * width:.1f}em}}"
        for column, width in zip(table.columns, widths, strict=True)
    )
    headers = [
        _stacked(column.header, width) if column.numeric else escape(column.header)
        for column, width in zip(table.columns, widths, strict=True)
    ]
    title = escape(f"{table.title}{' (simulated data)' if table.simulated else ''}")
    caption, floats = f"\\caption{{{title}.}}\\label{{tab:{label}}}", []
    for page in _pages(table, widths):
        marks = dict.fromkeys(line.mark for lines in page.values() for line in lines if line.mark)
        notes = [escape(table.note), *(_raised(mark) + escape(table.remarks[mark]) for mark in marks)]
        parts = {"caption": caption, "types": types, "header": _row(headers), "notes": " ".join(notes)}
        floats.append(_FLOAT % (parts | {"body": "".join(_body(page, len(widths)))}))
        caption = f"\\tablename~\\ref{{tab:{label}}}, continued.\\par\\medskip"
    return "".join(floats)


def _widths(table: Table) -> list[int]:
    """Headers wrap. So do the longest columns of text, until the table fits. Text has room for capitals and a mark."""
    rows = [list(map(printable, line.cells)) for lines in table.groups.values() for line in lines]
    widths = [
        max(*map(len, column.header.split()), *(len(row[at]) + (0 if column.numeric else 2) for row in rows))
        for at, column in enumerate(table.columns)
    ]
    for limit in range(_LINE, _NARROWEST - 1, -1):
        widths = [
            width if column.numeric else min(width, limit)
            for column, width in zip(table.columns, widths, strict=True)
        ]
        if sum(widths) + _GAP * len(widths) <= _LINE:
            break
    return widths


def _pages(table: Table, widths: list[int]) -> Iterator[dict[str, list[Line]]]:
    page: dict[str, list[Line]] = {}
    used, marks = 0, {""}
    for heading, lines in table.groups.items():
        for line in lines:
            if used >= _LINES_ON_A_PAGE:
                yield page
                page, used, marks = {}, 0, {""}
            used += max(map(len, map(textwrap.wrap, map(printable, line.cells), widths, strict=True)))
            used += 0 if heading in page else 2 + len(heading) // _LINE
            if line.mark not in marks:
                used += 1 + len(table.remarks[line.mark]) // _LINE
                marks.add(line.mark)
            page.setdefault(heading, []).append(line)
    yield page


def _body(page: dict[str, list[Line]], n_columns: int) -> Iterator[str]:
    for heading, lines in page.items():
        for at, part in enumerate(textwrap.wrap(printable(heading), _LINE)):
            space = "" if at else "\\addlinespace\n"
            yield f"{space}\\multicolumn{{{n_columns}}}{{l}}{{\\itshape {escape(part)}}} \\\\\n"
        for line in lines:
            name, *cells = map(_breakable, line.cells)
            yield _row([name + _raised(line.mark), *cells])


def _breakable(cell: str) -> str:
    """A long name has no space to wrap at, so it may break anywhere."""
    words = printable(cell).split(" ")
    return " ".join(
        "\\allowbreak{}".join(map(escape, word)) if len(word) > _NARROWEST else escape(word) for word in words
    )


def _raised(mark: str) -> str:
    return mark and f"\\textsuperscript{{{mark}}}"


def _stacked(header: str, width: int) -> str:
    lines = "\\\\".join(map(escape, textwrap.wrap(header, width)))
    return f"\\begin{{tabular}}[t]{{@{{}}r@{{}}}}{lines}\\end{{tabular}}"


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + " \\\\\n"
