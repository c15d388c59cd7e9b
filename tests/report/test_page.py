import re
from dataclasses import replace
from html import unescape

import pandas as pd
import pytest
from scipy import stats

from wayfit.config.schema import Config
from wayfit.report import numbers, picker, prose
from wayfit.report.answers import navigation_answer
from wayfit.report.figures import figures_of
from wayfit.report.findings import judge
from wayfit.report.methods import navigation_methods
from wayfit.report.page import render_page
from wayfit.report.tables import designs_of


@pytest.fixture(scope="module")
def html(results, dataset):
    return render_page(results, dataset.study)


def changed(results, source, table):
    return replace(results, tables=results.tables | {source: table})


def test_every_figure_and_table_is_shown_with_its_source(results, html):
    for figure in figures_of(results.config):
        assert html.count(f'id="figure-{figure.number}"') == 1
        assert f"<code>{figure.entry.rule}</code> · table <code>{figure.entry.table}</code>" in html
    for source in designs_of(results.config):
        assert (f"<code>{source}</code>" in html) or results.tables[source].empty


def test_only_simulated_data_is_called_simulated(results, dataset, html):
    assert "simulated data" not in html.lower()
    simulated = changed(results, "fits.csv", results.tables["fits.csv"].assign(data_source="simulated"))
    assert "Simulated data" in render_page(simulated, dataset.study).split('<section id="answer">')[0]


def test_a_note_shows_config_keys_as_code_and_the_rest_as_text(results, dataset):
    findings = results.tables["audit/findings.csv"].assign(note="Set `method.bic_n: trials` in `<b>`.")
    page = render_page(changed(results, "audit/findings.csv", findings), dataset.study)
    assert "Set <code>method.bic_n: trials</code> in `&lt;b&gt;`." in page


def test_the_naive_p_never_stands_alone(html):
    rows = [
        row
        for row in re.findall(r"<tr>.*?</tr>", html, re.DOTALL)
        if "naive p =" in row or "naive p <" in unescape(row)
    ]
    assert len(rows) == 3
    assert all("Calibrated p = .456: this design cannot tell" in row for row in rows)


def test_a_sentence_has_the_test_of_the_fits(results):
    fits = results.tables["fits.csv"]
    bic = fits[fits["phase"] == fits["phase"].iloc[0]].pivot(
        index="participant", columns="model", values="bic"
    )
    test = stats.ttest_rel(bic["model_based"], bic["hybrid"])
    paragraph = prose.family(results, "hybrid")[0]
    assert "F(2, 10) = " in paragraph
    assert f"t(5) = {test.statistic:.2f}".replace("-", "−") in paragraph
    assert test.pvalue < 0.05 and test.statistic < 0
    assert "Model-based fitted better than Hybrid" in paragraph


@pytest.mark.parametrize(
    ("verdict", "calibrated", "same", "outcome"),
    [
        ("reproduced", None, 12, "survives"),
        ("reproduced", None, 11, "does not survive"),
        ("reproduced", "reproduced", 12, "survives"),
        ("reproduced", "this design cannot tell", 12, "does not survive"),
        ("reproduced", "undefined", 12, "does not survive"),
        ("not reproduced", None, 12, "verdict stands"),
        ("not reproduced", None, 3, "verdict is fragile"),
        ("not reproduced", "reproduced", 12, "verdict is fragile"),
        ("not applicable", "not applicable", 12, ""),
        ("undefined", None, 12, ""),
    ],
)
def test_what_survives(results, verdict, calibrated, same, outcome):
    tables = {
        "audit/findings.csv": results.tables["audit/findings.csv"].assign(
            verdict=verdict, verdict_calibrated=calibrated
        ),
        "audit/survival.csv": results.tables["audit/survival.csv"].assign(n_same=same),
    }
    assert {finding.audit for finding in judge(tables)} == {outcome}


@pytest.mark.parametrize(
    ("gaps", "headline", "detail"),
    [
        ([7.0, 0.0, 3.2], "Hybrid", "Ahead of mine by 3.2, and best for 50% of 6 participants"),
        ([7.0, 3.0, 0.0], "mine", "the best of the paper's five is Hybrid"),
        ([1e-9, 0.0, 3.0], "Hybrid and TD(0)", "They tie"),
    ],
)
def test_the_winner_follows_the_table(results, gaps, headline, detail):
    models = pd.DataFrame(
        {"model": ["td0", "hybrid", "mine"], "rival": [False, False, True], "delta_bic": gaps}
    )
    models = models.assign(phase="all", n=6, paper_best="hybrid", share_best=0.5, protected_exceedance=0.4)
    card = navigation_answer(changed(results, "stats/models.csv", models), []).cards[0]
    assert card.headline == headline
    assert detail in card.detail


def test_the_methods_follow_the_config(results):
    method = {
        "gamma": 0.65,
        "bic_n": "trials",
        "carry": "reset",
        "map_theta": 0,
        "bounds": {"lambda": [0.3, 0.3]},
    }
    config = Config(name="other", data=results.config.data, method=method, extra_models=["models/mine.py"])
    usual, other = (" ".join(navigation_methods(each, "td1")) for each in (results.config, config))
    for phrase in (
        "γ = 0.65",
        "number of trials",
        "reset to zero",
        "policy at θ = 0",
        "λ fixed at 0.3",
        ": mine.",
    ):
        assert phrase in other
        assert phrase not in usual


def test_a_picker_that_is_too_large_keeps_the_first_participants(results, dataset, monkeypatch):
    monkeypatch.setattr(picker, "VISITS_IN_A_RUN", 200)
    data = picker.picker_data(dataset.study, results.tables, most_bytes=1)
    assert 0 < len(data["participants"]) == data["starts"][-1] < data["total"] == 6


def test_numbers_as_a_paper_prints_them():
    anova = {"F": 12.345678, "df1": 2.0, "df2": 2278.0, "p": 0.0004, "partial_eta2": 0.098}
    assert numbers.f_test(anova) == "F(2, 2278) = 12.35, p < .001, partial η² = 0.10"
    assert numbers.t_statistic({"t": -0.933, "df": 11.595}) == "t(11.6) = −0.93"
    assert [numbers.number(value) for value in (-0.001, 1234.5, float("nan"))] == ["0.00", "1,234.50", "–"]
    assert [numbers.percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
    assert [numbers.p_value(p) for p in (0.0009, 0.0416, 1)] == ["< .001", ".042", "1.000"]
