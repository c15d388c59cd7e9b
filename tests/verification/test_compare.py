import pandas as pd
import pytest

from wayfit.config.load import load_config
from wayfit.errors import InputError
from wayfit.running.installation import WORKFLOW
from wayfit.verification.compare import compare_numbers, describe_comparison
from wayfit.verification.extract import key_rows
from wayfit.verification.key_numbers import KEY_TABLES, key_tables
from wayfit.verification.reference import Reference, read_reference, write_reference


def anova(run=None, **row):
    return Reference(run=run or {}, numbers={"stats/anova.csv": {"td | fixed": row}})


@pytest.mark.parametrize(
    ("frozen", "fresh", "agrees"),
    [
        ({"F": 10.0}, {"F": 10.021}, True),  # 0.002 + 0.002 * 10 is allowed
        ({"F": 10.0}, {"F": 9.977}, False),
        ({"df2": 226.0}, {"df2": 225.999}, False),
        ({"F": 10.0}, {}, False),
        ({}, {"F": 10.0}, False),
        ({"F": float("inf")}, {"F": 10.0}, False),
        ({"F": float("inf")}, {"F": float("inf")}, True),
        ({"F": float("nan")}, {"F": 10.0}, False),
        ({"F": "ten"}, {"F": 10.0}, False),
    ],
)
def test_a_number_agrees_only_within_its_tolerance(frozen, fresh, agrees):
    assert compare_numbers(anova(**frozen), anova(**fresh))["agrees"].tolist() == [agrees]


def test_only_agents_from_the_population_get_the_wider_tolerance():
    frozen, fresh = (
        Reference(
            run={},
            numbers={"audit/recovery.csv": {f"a | {model} | theta": {"r": r} for model in ("hybrid", "td0")}},
        )
        for r in (0.5, 0.55)
    )
    assert compare_numbers(frozen, fresh)["agrees"].tolist() == [True, False]


def test_each_difference_is_listed_with_its_likely_cause():
    frozen = anova({"config": {"seed": 1}, "commit": "a"}, F=10.0, df1=2.0, p=0.5)
    frozen.numbers["observer/fits.csv"] = {"gain": {"nll": 1.0}}
    fresh = anova({"config": {"seed": 2}, "commit": "b"}, F=11.0, df1=2.0)
    assert describe_comparison(compare_numbers(frozen, fresh), frozen, fresh, "it").splitlines() == [
        "  stats/anova.csv, td | fixed, F: found 11, reference 10 ± 0.022",
        "  stats/anova.csv, td | fixed, p: found nothing, reference 0.5",
        "This run was not made as the reference was:",
        "  config.seed is 2, and was 1",
        "Not checked, as this run does not make them: observer/fits.csv.",
        "NOT VERIFIED: 2 of 3 key numbers differ from it.",
    ]


def test_participants_are_averaged_and_names_survive_the_file(tmp_path):
    fits = pd.DataFrame({"phase": "no: 007", "model": "td0", "nll": [1.0, 2.0], "omega": float("nan")})
    rows = key_rows(fits, KEY_TABLES["fits.csv"])
    assert rows == {"no: 007 | td0": {"nll": 1.5, "rows": 2}}
    reference = Reference(run={}, numbers={"fits.csv": rows | {"1e-6": {"p": 1e-30, "selected": "True"}}})
    write_reference(reference, tmp_path / "a.yaml")
    assert read_reference(tmp_path / "a.yaml").numbers == reference.numbers


def test_what_the_data_does_not_determine_is_not_compared():
    fits = pd.DataFrame({"phase": "a", "model": "mine", "theta": [2.0, 90.0], "alpha": [0.0, 1.0]})
    flagged = key_rows(fits.assign(unidentified=["", "theta omega"]), KEY_TABLES["fits.csv"])
    assert flagged == {"a | mine": {"alpha": 0.5, "theta": 2.0, "rows": 2}}
    assert key_rows(fits.assign(unidentified=float("nan")), KEY_TABLES["fits.csv"])["a | mine"]["theta"] == 46
    assert key_rows(fits.assign(nll_per_choice=1.0), KEY_TABLES["audit/held_out.csv"]) == {}


@pytest.mark.parametrize("text", ["", "numbers: [", "run: {}\nnumbers: 3"])
def test_a_damaged_reference_is_refused(tmp_path, text):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(InputError, match="is not a reference"):
        read_reference(tmp_path / "a.yaml")


def test_the_shipped_reference_has_every_key_number():
    """So that a renamed column cannot drop out of the comparison unnoticed."""
    numbers = read_reference(WORKFLOW / "reference" / "paper.yaml").numbers
    assert list(numbers) == key_tables(load_config([WORKFLOW / "config.yaml"]))
    for name, rows in numbers.items():
        assert {column for row in rows.values() for column in row} >= set(KEY_TABLES[name].columns), name
