from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from tests.stats.made_up import flag, made_up
from wayfit.config.statistics import Statistics
from wayfit.figures.all_models import all_models_figure
from wayfit.figures.catalogue import FIGURES
from wayfit.figures.correlations import correlation_figure
from wayfit.figures.groups import covariates_figure, groups_figure
from wayfit.figures.model_family import model_family_figure
from wayfit.figures.parameters import parameters_figure
from wayfit.stats.groups import participant_tables
from wayfit.stats.paper import paper_tables
from wayfit.stats.rivals import comparison_table, participant_scores
from wayfit.study.participants import in_long_form

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def figures(n, phases, simulated):
    fits, behaviour = made_up(n, phases)
    fits = flag(fits, "unidentified", "omega", fits["participant"] == "001")
    who = pd.DataFrame(
        {"participant": fits["participant"].unique(), "g": np.arange(n) % 2, "age": np.arange(n)}
    )
    scores, settings = participant_scores(fits), Statistics(groups=["g"], covariates=["age"])
    t = paper_tables(fits, behaviour) | participant_tables(fits, behaviour, in_long_form(who), settings)
    models, label = comparison_table(fits, scores), {"simulated": simulated}
    return fits, {
        "family": model_family_figure("hybrid", fits, models, t["anova"], t["model_pairs"], **label),
        "parameters": parameters_figure(t["measures"], t["parameters"], t["phase_pairs"], **label),
        "theta": correlation_figure("theta", t["measures"], t["correlations"], **label),
        "all": all_models_figure(scores, models, **label),
        "groups": groups_figure(t["tested_values"], t["group_means"], t["group_models"], **label),
        "covariates": covariates_figure(t["tested_values"], t["covariates"], **label),
    }


def words(figure):
    return " | ".join(text.get_text() for text in figure.findobj(Text))


def dots(axes):
    return [line.get_ydata() for line in axes.lines if line.get_linestyle() == "None"]


@pytest.fixture(scope="module")
def usual():
    return figures(12, ["z", "a"], simulated=True)


def test_each_is_labelled_as_simulated(usual):
    assert all("Simulated data" in words(figure) for figure in usual[1].values())


def test_the_dots_are_the_participants_under_the_right_labels(usual):
    fits, drawn = usual
    bics = fits.query("phase == 'a'").groupby("model")["bic"]
    left, right = drawn["family"].axes[2:]
    assert left.get_title().startswith("a: F(2, 22)")
    assert [label.get_text() for label in left.get_xticklabels()] == ["TD(λ)", "Model-based", "Hybrid"]
    expected = [bics.get_group(model).to_numpy() for model in ("td_lambda", "model_based", "hybrid")]
    np.testing.assert_allclose(dots(left)[:3], expected)
    np.testing.assert_allclose(dots(left)[3], np.mean(expected, axis=1))
    np.testing.assert_allclose(dots(right)[0], expected[0] - expected[1])
    np.testing.assert_allclose(dots(right)[3], [20, 40, 20])
    omega = fits.query("phase == 'z' and model == 'hybrid'")["omega"]
    np.testing.assert_allclose(dots(drawn["parameters"].axes[0])[0], omega)
    np.testing.assert_allclose(dots(drawn["groups"].axes[0])[0], omega[::2])


def test_omega_against_theta_shows_r_without_a_p_and_marks_the_unidentified(usual):
    figure = usual[1]["theta"]
    assert "r = 0.9" in words(figure)
    assert not any(mark in words(figure) for mark in ("p =", "p <", "*"))
    assert [len(points) for points in dots(figure.axes[0])] == [11, 1]


@pytest.mark.parametrize(("n", "phases"), [(1, [r"$\broken{$"]), (2, ["a", "b", "c", "d"])])
def test_any_number_of_phases_and_participants(n, phases):
    drawn = figures(n, phases, simulated=False)[1]
    assert "no ANOVA" in words(drawn["family"])
    assert "r is undefined" in words(drawn["theta"])
    for figure in drawn.values():
        assert all(phase in words(figure) for phase in phases)
        assert "Simulated" not in words(figure)
        if n == 1:
            figure.draw_without_rendering()


def test_the_catalogue_names_real_scripts():
    assert [entry.number for entry in FIGURES] == list(range(1, 11))
    assert all((Path(__file__).parents[2] / "scripts" / f"{entry.rule}.py").is_file() for entry in FIGURES)
