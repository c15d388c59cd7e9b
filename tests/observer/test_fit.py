import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.observer.reference import many_starts, reference_nll, straight_line_nll
from wayfit.config.observer import Observer, World
from wayfit.errors import InputError
from wayfit.observer.adequacy import check_fits
from wayfit.observer.fit import fit_listeners
from wayfit.observer.parameters import PARAMETERS
from wayfit.observer.simulate import simulate_listeners
from wayfit.observer.trials import read_responses, response_scale
from wayfit.tables.results import is_simulated, read_result

LIMITS = (-45.0, 45.0)


@pytest.fixture(scope="module")
def clean():
    return simulate_listeners(World(participants=4, trials=120), LIMITS, 1)[0]


def fitted(table, **settings):
    config = Observer(**settings)
    trials, quality = read_responses(table, config)
    return fit_listeners(trials, *response_scale(trials["response"], config.response_range)), quality


def test_fits_match_the_equations_and_an_independent_search(clean):
    rng = np.random.default_rng(1)
    for fit in fitted(clean, response_range=LIMITS)[0].to_dict("records"):
        s, r = clean.loc[clean["participant"] == fit["participant"], ["stimulus", "response"]].to_numpy().T
        values = [fit[name] for name in PARAMETERS[fit["model"]]]
        assert fit["nll"] == pytest.approx(reference_nll(fit["model"], values, s, r, LIMITS))
        assert fit["nll"] <= many_starts(fit["model"], s, r, LIMITS, 3, rng) + 1e-4


def test_many_trials_give_back_the_model_and_its_parameters():
    trials, truth = simulate_listeners(World(participants=4, trials=6000), LIMITS, 1)
    fits = fit_listeners(trials, LIMITS, 0.01)
    for true in truth.to_dict("records"):
        own = fits[fits["participant"] == true["participant"]].set_index("model")
        assert own.loc[true["model"], "bic"] <= own["bic"].min() + 1e-6
        for name in PARAMETERS[true["model"]]:
            slack = {"lapse": 0.012, "mu": 0.8, "offset": 0.25}.get(name, 0)
            assert own.loc[true["model"], name] == pytest.approx(true[name], rel=0.06, abs=slack)


def test_real_listeners_are_fitted_no_worse_than_by_a_straight_line(real_data):
    path = real_data / "localisation" / "trials.csv"
    fits = fitted(path)[0]
    nll = fits.pivot(index="participant", columns="model", values="nll")
    for name, own in pd.read_csv(path).groupby("participant"):
        assert nll.loc[name, "gain"] <= straight_line_nll(own["stimulus"], own["response"]) + 1e-9
    assert (nll["gain"] <= nll["own_prior"] + 1e-6).all()
    assert (nll["own_prior"] <= nll[["no_prior", "true_prior"]].min(axis=1) + 1e-4).all()
    assert (fits["gain"] > 1).sum() == 8


def test_the_test_of_fit_passes_true_models_and_catches_uneven_spread():
    trials = simulate_listeners(World(participants=30, trials=200, models=["gain"]), LIMITS, 1)[0]
    p = check_fits(trials, fit_listeners(trials, LIMITS, 0.01))[1].query("model == 'gain'")["p"]
    assert (p < 0.05).sum() <= stats.binom.ppf(0.999, 30, 0.05) and 0.3 < p.mean() < 0.7
    uneven = trials.head(200).assign(
        response=lambda t: t["stimulus"] * np.random.default_rng(1).normal(1, 0.3, 200)
    )
    assert (check_fits(uneven, fit_listeners(uneven, LIMITS, 0.01))[1]["p"] < 0.001).all()


@pytest.mark.parametrize(("scale", "shift"), [(1000, 50_000), (0.001, 0)])
def test_units_change_the_likelihood_by_a_constant(clean, scale, shift):
    moved = clean.assign(**{name: clean[name] * scale + shift for name in ("stimulus", "response")})
    expected = fitted(clean)[0]["nll"] + 120 * np.log(scale)
    assert fitted(moved)[0]["nll"].to_numpy() == pytest.approx(expected, abs=1e-4)


def test_exact_answers_on_a_few_buttons_give_no_spike():
    stimuli = np.tile([-10, -5, 0, 5, 10], 20)
    fits = fitted(pd.DataFrame({"participant": "a", "stimulus": stimuli, "response": stimuli}))[0]
    assert np.exp(-fits["nll"].min() / 100) * 5 == pytest.approx(1)  # each answer's probability
    assert (fits["at_bound"] != "").all()


def test_missed_responses_and_odd_listeners_are_counted(clean):
    one = clean[clean["participant"] == "sim001"]
    odd = [
        one.assign(participant="same", response=3.0),
        one.assign(participant="one place", stimulus=0.0),
        one.head(3).assign(participant="brief"),
        one.head(2).assign(response=[np.nan, 999]),
    ]
    fits, quality = fitted(pd.concat([clean, *odd]), missed=[999])
    pd.testing.assert_frame_equal(fits, fitted(clean)[0])
    assert set(quality.loc[quality["action"] == "left out", "participant"]) == {"same", "one place", "brief"}
    assert quality["trials"].sum() == 2


@pytest.mark.parametrize(
    ("response", "settings", "message"),
    [
        (999, {}, "row 6.*999.*missed"),
        (50, {"response_range": LIMITS}, "row 6.*outside"),
        ("left", {}, "row 6"),
    ],
)
def test_an_unclear_response_is_named(clean, response, settings, message):
    table = clean.astype({"response": object})
    table.loc[5, "response"] = response
    with pytest.raises(InputError, match=message):
        read_responses(table, Observer(**settings))


def test_the_example_runs_by_itself(snakemake, tmp_path):
    example = Path(__file__).parents[2] / "examples" / "observer"
    shutil.copytree(example, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("results", ".*"))
    snakemake(tmp_path)
    summary = next(tmp_path.glob("results/*/*/summary.txt")).read_text("utf-8")
    assert "5 simulated listeners, 498 trials, lapses uniform from -45 to 45" in summary
    out = tmp_path / "results" / "sounds"
    assert not (out / "relearning").exists() and not (out / "fits.csv").exists()
    fits = read_result(out / "observer" / "fits.csv")
    assert len(fits) == 20 and is_simulated(fits) and np.isfinite(fits["bic"]).all()
    assert len(list(out.glob("figures/observer_*.pdf"))) == 5
