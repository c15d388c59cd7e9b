import re


def test_one_companion_study_gets_both_reports(snakemake, tmp_path):
    (tmp_path / "config.yaml").write_text(
        "name: only sounds\nobserver: {recovery: 4, simulation: {participants: 3, trials: 60}}\n"
    )
    snakemake(tmp_path, "report", "--report", "snakemake.html", "--report-after-run")
    folder = tmp_path / "results" / "only sounds"
    html = (folder / "report.html").read_text("utf-8")
    assert re.findall(r'<section id="(\w+)"', html) == ["answers", "companions", "methods"]
    assert html.count('<figure id="figure-observer_') == html.count("<figure") == 5
    assert "Simulated data" in html
    assert "3 listeners with 60 trials" in html
    assert "Observer: " in (folder / "answers.txt").read_text("utf-8")
    assert "(simulated data)" in (folder / "latex" / "observer_comparison.tex").read_text("utf-8")
    own = (tmp_path / "snakemake.html").read_text("utf-8")
    assert '"title": "Bias and spread"' in own
    assert "Observed errors at each place" in own
    assert 'categories = {"Observer":' in own
