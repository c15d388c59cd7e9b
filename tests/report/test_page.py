"""What the report says about a real run."""

import re
from dataclasses import replace
from html import unescape
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.whole_run import GROUPS, ONLY_GUIDED, PEOPLE, PHASES
from wayfit.audit.catalogue import CHECKS
from wayfit.config.load import load_config
from wayfit.config.method import Method
from wayfit.figures.registry import figures_of
from wayfit.report import picker
from wayfit.report.answers import answers_of, simulation_notice
from wayfit.report.findings import findings_passages, findings_table
from wayfit.report.methods import methods_of
from wayfit.report.outline import Section, outline
from wayfit.report.passages import passages_of
from wayfit.report.shown import shown_tables
from wayfit.report.surprise import move_probabilities
from wayfit.report.tables import table_of
from wayfit.report.terms import named_in, terms_of
from wayfit.words.labels import MODELS, PARAMETERS, STRATEGIES, model_label
from wayfit.words.passage import Passage

DEFAULT = load_config([Path(__file__).parents[2] / "config.yaml"])


def with_config(results, **changes):
    return replace(results, config=results.config.model_copy(update=changes))


def part(html, anchor):
    """The text from this anchor to the end of its table or section."""
    markup = re.search(rf'id="{anchor}">(.*?)</(table|section)>', html, re.DOTALL)[1]
    return unescape(re.sub(r"\s*(<[^>]*>\s*)+", " ", markup))


def test_every_figure_table_and_sentence_is_shown(results, html):
    for figure in figures_of(results.config):
        assert html.count(f'id="figure-{figure.name}"') == 1
    empty = [name for name in shown_tables(results.config) if f'id="{name}"' not in html]
    assert empty == ["relearning_quality", "observer_quality"]
    passages, text = passages_of(results), unescape(html)
    assert {check.name for check in CHECKS} <= {passage.topic for passage in passages}
    assert [sentence for passage in passages for sentence in passage.sentences if sentence not in text] == []


def test_a_new_topic_finds_a_place(results):
    topics = outline(results, [Passage("a_new_check", sentences=["It holds."])])
    (new,) = (topic for topic in topics if topic.name == "a_new_check")
    assert (new.section, new.title, new.sentences(100)) == (
        Section.trust,
        "A new check",
        ([], [["It holds."]]),
    )


def test_figures_and_tables_are_numbered_in_order(html):
    for kind in ("Figure ", "Figure S", "Table S"):
        numbers = [int(number) for number in re.findall(rf"<b>{kind}(\d+)\.", html)]
        assert numbers and numbers == list(range(1, len(numbers) + 1))


def test_the_text_file_has_the_pages_answers_and_ends_the_run(whole_run, results, html):
    text = (whole_run.results / "answers.txt").read_text(encoding="utf-8")
    assert text in whole_run.printed
    answers = answers_of(results, outline(results, passages_of(results)))
    assert list(answers)[:5] == ["Analysed", "Strategies", "Best model", "Differences", "Trust"]
    for answer in (answer for given in answers.values() for answer in given):
        assert answer.text in " ".join(text.split())
        assert answer.text in part(html, "answers")
    assert answers["Analysed"][0].text.startswith(f"{len(PEOPLE)} participants made ")


def test_no_sentence_has_a_raw_name(results):
    raw = [name for name in (*MODELS, *PARAMETERS, *STRATEGIES) if "_" in name or name[-1].isdigit()]
    passages = passages_of(results)
    methods = methods_of(results, passages, terms_of(results))
    texts = [text for passage in passages for text in (passage.answer, *passage.sentences)]
    texts += [*methods.main.values(), *methods.further.values()]
    pattern = rf"\b({'|'.join(raw)}|omega|theta|alpha|lambda|nan)\b|`"
    assert [text for text in texts if re.search(pattern, text)] == []


def test_every_model_and_parameter_is_defined(results, html):
    fits, terms = results.tables["fits.csv"], terms_of(results)
    assert {model_label(name) for name in fits["model"]} <= {term.name for term in terms}
    parameters = {name for model in results.fitted.models.values() for name in model.bounds}
    assert parameters <= PARAMETERS.keys() | STRATEGIES.keys()
    assert all(f"{term.name} {term.definition}" in part(html, "terms") for term in terms)
    named = named_in(["The navigator beat TD(λ), and θω rose."], terms)
    assert [term.name for term in named] == ["TD(λ)", "Navigator", "Weight of the map θω"]


def test_only_simulated_data_is_called_simulated(results):
    assert simulation_notice(results).startswith("Simulated here: relearning, observer.")
    fits = results.tables["fits.csv"]
    assert simulation_notice(replace(results, tables={"fits.csv": fits})) == ""
    simulated = replace(results, tables={"fits.csv": fits.assign(data_source="simulated")})
    assert simulation_notice(simulated).startswith("Simulated data")


def test_the_published_findings_need_the_papers_phases(results):
    assert len(findings_table(results)) == 24
    settings = results.config.statistics.model_copy(update={"fixed_phase": None, "random_phase": None})
    own_phases = with_config(results, statistics=settings)
    assert Section.findings not in {topic.section for topic in outline(own_phases, passages_of(own_phases))}


@pytest.mark.parametrize("is_built", [True, False])
def test_a_population_built_from_the_findings_says_so(results, is_built):
    fixed, random = DEFAULT.simulation.phases
    blocks = [
        block.model_copy(update={"name": name})
        for block, name in zip([fixed, random if is_built else fixed], PHASES, strict=False)
    ]
    simulated = with_config(results, simulation=DEFAULT.simulation.model_copy(update={"phases": blocks}))
    passages = findings_passages(simulated)
    assert ("built from those findings" in passages[0].answer) == is_built
    assert outline(simulated, passages)[0].section is Section.findings


def test_someone_with_no_scored_trial_is_listed_as_left_out(html):
    assert f"{ONLY_GUIDED} no scored choice" in part(html, "stats_left_out")
    assert f"Left out (no scored choice, so in no fit): participant {ONLY_GUIDED}." in part(html, "methods")


def test_a_long_quality_table_shows_every_kind_of_problem(results):
    quality = results.tables["data/quality.csv"]
    assert set(quality["problem"][:200]) < set(quality["problem"])
    table = table_of(shown_tables(results.config)["data_quality_data"], results, 200)
    lines = [line for lines in table.groups.values() for line in lines]
    assert len(lines) == 200
    assert set(quality["problem"]) <= {cell for line in lines for cell in line.cells}
    assert f"200 of the {len(quality)} rows" in table.note


def test_the_methods_describe_this_study(results, html):
    for phrase in (
        "The study had 9 participants.",
        f"{GROUPS[0]} (n = 5) and {GROUPS[1]} (n = 4)",
        "age had a mean of 39.67",
        "9 rooms, 2 goals and 24 doors (counting each direction), in 2 layouts",
        f"6 trials in {PHASES[2]}",
        "Mölder et al. (2021)",
    ):
        assert phrase in part(html, "methods")
    method = Method(gamma=0.65, bic_n="trials", carry="reset", map_theta=0, bounds={"lambda": [0.3, 0.3]})
    other = " ".join(methods_of(with_config(results, method=method), [], terms_of(results)).main.values())
    for phrase in ("γ = 0.65", "number of trials", "reset to zero", "policy at θ = 0", "λ fixed at 0.3"):
        assert phrase in other
        assert phrase not in part(html, "methods")


def test_each_phases_moves_are_judged_by_its_own_model(results):
    fitted, names = results.fitted, ["hybrid", "navigator", "random", "td0", "hybrid"]
    models = {phase: fitted.models[name] for phase, name in zip(PHASES, names, strict=True)}
    probabilities = move_probabilities(fitted.study, fitted.fits, fitted.method, models)
    trials = fitted.study.trials
    visits = trials.loc[trials.index.repeat(trials["n_visits"]), ["participant", "phase"]].astype(str)
    nll = pd.Series(-np.log(probabilities), pd.MultiIndex.from_frame(visits)).groupby(level=[0, 1]).sum()
    for phase, model in models.items():
        fits = (
            fitted.fits_of(model.name)
            .set_index(["participant", "phase"])
            .xs(phase, level=1, drop_level=False)
        )
        np.testing.assert_allclose(nll[fits.index], fits["nll"], rtol=1e-6)


def test_a_picker_that_is_too_large_keeps_the_first_walks(results, monkeypatch):
    monkeypatch.setattr(picker, "VISITS_IN_A_RUN", 500)
    data = picker.picker_data(results, most_bytes=1)
    assert 0 < data["starts"][-1] < len(data["participants"]) == 9
