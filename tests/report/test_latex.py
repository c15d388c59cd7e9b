import re
import shutil
import subprocess

import pytest

from wayfit.report.columns import Column
from wayfit.report.latex import latex_files, latex_table
from wayfit.report.latex_text import escape
from wayfit.report.tables import Line, Table


def test_special_characters_are_escaped():
    assert escape(r"50% of $x_1$ & \y") == r"50\% of \$x\_1\$ \& \textbackslash{}y"
    assert escape("a--b\n[ωΛ] 日 Zoe\u0308") == r"a-{}-{}b {[}$\omega$$\Lambda${]} {[}U+65E5{]} Zoë"


def test_a_table_has_its_sources_numbers_and_says_if_they_are_simulated(results):
    anova, circuit = (
        (results.folder / "latex" / f"{name}.tex").read_text("utf-8")
        for name in ("stats_anova", "relearning_verdicts")
    )
    assert f"14) = {results.tables['stats/anova.csv']['F'].iloc[0]:.2f}" in anova
    assert r"\label{tab:stats_anova}" in anova
    assert ["(simulated data)" in text for text in (anova, circuit)] == [False, True]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no pdflatex on PATH")
@pytest.mark.parametrize("options", ["10pt", "10pt,twocolumn"])
def test_the_tables_fit_a_portrait_page_with_any_text_in_them(results, tmp_path, options):
    characters = [*map(chr, range(0x400)), *"–—‘’“”−≈≤≥日🙂"]
    cells = ["".join(characters[at : at + 8]) for at in range(0, len(characters), 8)]
    lines = [Line([cell]) for cell in (*cells, "[1]", "*")]
    every = Table("Every character", "", "made up", [Column("Text", str, False)], {"": lines}, {}, True)
    files = latex_files(results) | {"every": latex_table(every, "every")}
    files["tables"] = (
        files["tables"].replace("[10pt]", f"[{options}]").replace(r"\end{doc", r"\input{every}\end{doc")
    )
    for name, text in files.items():
        (tmp_path / f"{name}.tex").write_text(text, encoding="utf-8")

    command = ["pdflatex", "-draftmode", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    done = subprocess.run([*command, "tables.tex"], cwd=tmp_path, capture_output=True, encoding="latin-1")
    assert done.returncode == 0, done.stdout[-2000:]
    log = (tmp_path / "tables.log").read_text("latin-1")
    assert re.findall("(?:Overfull|Float too large|Missing character).*", log) == []
    assert "stats_group_anova.tex" in log.replace("\n", "")
