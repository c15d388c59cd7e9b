from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wayfit
from tests.audit.small_studies import audited, cohort
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.robustness.simulate import refit, tasks
from wayfit.audit.robustness.tables import robustness_table, survival_table
from wayfit.audit.robustness.variants import AS_CONFIGURED, list_variants
from wayfit.audit.tasks import run_tasks
from wayfit.config.method import Method
from wayfit.fitting.study import fit_chain


def test_each_variant_changes_one_key_and_one_phase_has_nothing_to_carry():
    method = Method(gamma=0.9, bic_n="trials")
    variants = list_variants(cohort(2, [("all", 3)]), method, "td0")
    assert {"gamma: 0.8", "bic_n: choices", "θ up to 100"} <= {variant.name for variant in variants}
    for variant in variants:
        assert sum(value != getattr(method, key) for key, value in variant.method) == 1
        assert bool(variant.why_not) == variant.name.startswith("carry")


@pytest.mark.parametrize(("trace_decay", "td_model"), [(0.0, "td0"), (1.0, "td_lambda")])
def test_reusing_the_studys_fits_gives_what_a_whole_refit_would(trace_decay, td_model):
    agents = {"lambda": {"mean": trace_decay}, "omega": {"mean": 0.1}}
    fitted = audited(cohort(4, [("a", 4), ("b", 30)], **agents)).fitted
    assert fitted.td_model == td_model
    for variant in list_variants(fitted.study, fitted.method, td_model):
        pd.testing.assert_frame_equal(refit(fitted, variant), fit_chain(fitted.study, variant.method).fits)


def test_survival_by_hand():
    names = ["Fixed: r(omega, theta)", "Selected TD model", "Between phases: omega"]
    yes, no, absent = "reproduced", "not reproduced", "not applicable"
    verdicts = {AS_CONFIGURED: [yes, no, absent], "a": [no, no, absent], "b": [yes, no, absent]}
    rows = pd.concat(
        pd.DataFrame(
            {"finding": names, "variant": name, "verdict": said, "observed": said, "value": 1.0, "p": 0.5}
        )
        for name, said in verdicts.items()
    )
    survival = survival_table(robustness_table(rows), rows)
    assert survival[["n_variants", "n_same", "changed_by"]].to_numpy().tolist() == [
        [2, 1, "a"],
        [2, 2, ""],
        [0, 0, ""],
    ]
    assert survival["share_of_cohorts"].tolist() == pytest.approx([2 / 3, 0, np.nan], nan_ok=True)
    assert survival["share_ci_high"][1] == pytest.approx(1 - 0.025 ** (1 / 3))
    assert survival["note"].str.contains("separate fit").tolist() == [True, False, True]


def test_smaller_cells_give_the_same_animals_more_choices(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2] / "examples" / "pool")
    dataset = wayfit.from_config("config.yaml")
    fitted, size = fit_chain(dataset.study.part(0, 2), Method()), dataset.config.data.arena.cell_size
    fits = run_tasks(tasks(AuditedStudy(fitted, data=dataset.config.data))[-2:])["fits"]
    choices = fits.groupby("variant")["n_choices"].sum()
    assert (
        choices[f"cell_size: {0.75 * size:g}"]
        > fitted.fits["n_choices"].sum()
        > choices[f"cell_size: {1.5 * size:g}"]
    )
    assert set(fits["participant"]) == set(fitted.study.participants)
