import numpy as np
import pytest
from matplotlib.colors import to_hex
from scipy import stats

from tests.figures.reading import drawn, heights, marks, words
from tests.stats.made_up import all_tables, flag, made_up, made_up_trials, people
from wayfit.figures.entry import STUDY
from wayfit.figures.registry import FIGURES

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
NAMES = [
    entry.name for entry in FIGURES.values() if entry.file.startswith("figure") and STUDY not in entry.inputs
]


def tables_of(n, phases):
    fits, behaviour = made_up(n, phases)
    fits = flag(fits, "unidentified", "omega", fits["participant"] == "001")
    who = people(g=np.arange(n) % 2, age=np.arange(n))
    return all_tables(fits, behaviour, who, groups=["g"], covariates=["age"])


@pytest.fixture(scope="module")
def tables():
    return {name: table.assign(data_source="simulated") for name, table in tables_of(12, ["z", "a"]).items()}


@pytest.fixture(scope="module")
def figures(tables):
    return {name: drawn(name, tables, ["tour", "z", "a"]) for name in NAMES}


def fitted(tables, phase, model, column):
    return tables["fits"].query("phase == @phase and model == @model")[column].to_numpy()


def test_each_says_that_it_is_simulated_and_whose_method_it_follows(figures):
    for name, figure in figures.items():
        assert "Simulated data" in figure.get_suptitle()
        assert ("The paper's method" in figure.get_suptitle()) == (name != "learning")


def test_a_family_shows_each_participants_bic_and_the_corrected_anova(tables, figures):
    left, right = figures["hybrid_family"].axes[2:]
    anova = tables["anova"].iloc[3]
    epsilon = anova["epsilon_gg"]
    assert left.get_title() == f"a\nF({2 * epsilon:.1f}, {22 * epsilon:.1f}) = {anova['F']:,.2f}, p < .001"
    assert [label.get_text() for label in left.get_xticklabels()] == ["TD(λ)", "Model-based", "Hybrid"]
    bics = [fitted(tables, "a", model, "bic") for model in ("td_lambda", "model_based", "hybrid")]
    np.testing.assert_allclose(heights(left)[:3], bics)
    np.testing.assert_allclose(heights(left)[3], np.mean(bics, axis=1))
    np.testing.assert_allclose(heights(right)[0], bics[0] - bics[1])
    np.testing.assert_allclose(heights(right)[3], [20, 40, 20])


def test_the_dots_are_the_participants(tables, figures):
    omega = fitted(tables, "z", "hybrid", "omega")
    np.testing.assert_allclose(heights(figures["parameters"].axes[0])[0], omega)
    np.testing.assert_allclose(heights(figures["groups"].axes[0])[0], omega[::2])
    np.testing.assert_allclose(
        marks(figures["covariates"].axes[0])[0].get_xydata(), np.c_[np.arange(12), omega]
    )
    excess = fitted(tables, "z", "td0", "bic") - fitted(tables, "z", "hybrid", "bic")
    np.testing.assert_allclose(heights(figures["all_models"].axes[0])[0], excess)
    np.testing.assert_allclose(heights(figures["all_models"].axes[2])[:2], [omega, omega / 2])


def test_omega_against_theta_shows_its_line_and_r_but_no_p_and_marks_the_unidentified(tables, figures):
    axes = figures["omega_theta"].axes[0]
    expected = stats.linregress(*(fitted(tables, "z", "hybrid", name) for name in ("omega", "theta")))
    x, y = axes.lines[-1].get_data()
    np.testing.assert_allclose(y, expected.intercept + expected.slope * np.asarray(x))
    assert axes.get_title() == f"z\nr = {expected.rvalue:.2f}, n = 12"
    assert [len(points) for points in heights(axes)] == [11, 1]


def test_each_group_has_a_learning_curve_in_each_phase(tables, figures):
    trials = made_up_trials(tables["fits"])
    means = trials.groupby([trials["participant"].astype(int) % 2, "phase", "in_phase"])["efficiency"].mean()
    curves = [
        line
        for line in figures["learning"].axes[0].lines
        if line.get_marker() in "os" and len(line.get_xdata()) == 6
    ]
    np.testing.assert_allclose(
        [line.get_ydata() for line in curves], [means[group, phase] for group in (0, 1) for phase in "za"]
    )
    assert curves[0].get_xdata().max() < curves[1].get_xdata().min()


def test_a_phase_keeps_its_colour_whichever_phases_are_shown(tables, figures):
    only_a = {
        name: table.query("phase == 'a'") if "phase" in table else table for name, table in tables.items()
    }
    (label,) = (text for text in figures["learning"].axes[0].texts if text.get_text() == "a")
    showing_a = [
        label,
        marks(figures["parameters"].axes[0])[1],
        marks(figures["omega_theta"].axes[1])[0],
        marks(figures["covariates"].axes[3])[0],
        marks(drawn("omega_distance", only_a, ["tour", "z", "a"]).axes[0])[0],
    ]
    (colour,) = {to_hex(artist.get_color()) for artist in showing_a}
    assert colour != to_hex(marks(figures["parameters"].axes[0])[0].get_color())


def test_one_participant_and_a_name_that_looks_like_latex():
    tables = tables_of(1, [r"$\broken{$"])
    figures = {name: drawn(name, tables) for name in NAMES}
    assert "no ANOVA" in words(figures["td_family"])
    assert "r is undefined" in words(figures["omega_theta"])
    for figure in figures.values():
        figure.draw_without_rendering()
        assert r"$\broken{$" in words(figure)
        assert "Simulated" not in words(figure)


def test_many_phases_with_long_names_that_differ_only_at_the_end():
    phases = [f"a session of the study, whose long name is much like the others, no. {n}" for n in range(5)]
    tables = tables_of(4, phases)
    for name in ("td_family", "parameters", "groups", "learning"):
        figure = drawn(name, tables)
        figure.get_layout_engine().execute(figure)  # warns where the names leave the panels no room
        assert all(f"no. {n}" in words(figure) for n in range(5))
        assert figure.get_figheight() < 10
