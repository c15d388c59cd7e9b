import shutil
import subprocess

import pytest

from wayfit.report.latex import escape, latex_files, latex_table
from wayfit.report.table_designs import Table, words


def test_special_characters_are_escaped():
    assert escape(r"50% of $x_1$ & \y") == r"50\% of \$x\_1\$ \& \textbackslash{}y"
    assert escape("a--b\n[ω] 日 Zoe\u0308") == r"a-{}-{}b {[}$\omega${]} {[}U+65E5{]} Zoë"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no pdflatex on PATH")
def test_the_tables_compile_with_any_text_in_them(results, tmp_path):
    characters = [*map(chr, range(0x400)), *"–—‘’“”−≈≤≥日🙂"]
    rows = [["".join(characters[at : at + 8])] for at in range(0, len(characters), 8)]
    every = Table(
        "Every character", "", "made up", [words("Text", "")], [*rows, ["[1]"], ["*"]], len(rows), True
    )
    files = latex_files(results) | {"every": latex_table(every, "every", simulated=True)}
    files["tables"] = files["tables"].replace(r"\end{document}", r"\input{every}\end{document}")
    for name, text in files.items():
        (tmp_path / f"{name}.tex").write_text(text, encoding="utf-8")

    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "tables.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="latin-1")
    assert done.returncode == 0, done.stdout[-2000:]
    assert "Overfull" not in done.stdout
    assert "Missing character" not in (tmp_path / "tables.log").read_text("latin-1")
    assert "stats_group_anova.tex" in done.stdout.replace("\n", "")
    assert r"\textbackslash{}input\{x\}" in files["stats_anova"]
    assert f"F(2, 10) = {results.tables['stats/anova.csv']['F'].iloc[0]:.2f}" in files["stats_anova"]
    assert [name for name, text in files.items() if "(simulated data)" in text] == ["every"]
