import pytest

from wayfit.config.load import load_config, read_overrides
from wayfit.errors import InputError
from wayfit.running.installation import WORKFLOW

PAPER = [WORKFLOW / "config.yaml"]


def tower(storey):
    """Ten levels, each of which holds the one below ten times."""
    return "a0: &a0 {x: y}\n" + "".join(f"a{n + 1}: &a{n + 1} {storey([f'*a{n}'] * 10)}\n" for n in range(10))


@pytest.mark.parametrize(
    "text",
    [
        tower(lambda below: f"[{', '.join(below)}]"),
        tower(lambda below: f"{{<<: [{', '.join(below)}]}}"),
        tower(lambda below: "{" + ", ".join(f"k{n}: {alias}" for n, alias in enumerate(below)) + "}"),
        "name: &me [*me]",
        "name: " + "[" * 2000 + "]" * 2000,
    ],
    ids=["lists", "merges", "mappings", "itself", "deep"],
)
def test_yaml_that_expands_without_end_is_refused(tmp_path, text):
    (tmp_path / "my.yaml").write_text(text)
    with pytest.raises(InputError, match=r"aliases|too deeply"):
        load_config([tmp_path / "my.yaml"])


@pytest.mark.parametrize(
    "entry",
    [
        "simulation={participants: 1000000000}",
        "simulation={max_moves: 1000000000}",
        "simulation={phases: [{name: a, trials: 1000000000}]}",
        "simulation={participants: 90000, phases: [{name: a, trials: 90000}]}",
        "planning={participants: [1000000000]}",
        "shards=1000000000",
    ],
)
def test_sizes_have_a_cap(entry):
    with pytest.raises(InputError, match=r"less than or equal|the most is"):
        load_config(PAPER, read_overrides([entry]))


def test_a_large_study_is_still_allowed():
    assert (
        load_config(PAPER, read_overrides(["simulation={participants: 50000}"])).simulation.participants
        == 50_000
    )


@pytest.mark.parametrize("name", ["1.10", "007", "1e3", "True", "1_000"])
def test_a_name_on_the_command_line_stays_as_typed(name):
    config = load_config(PAPER, read_overrides([f"name={name}", "seed=010"]))
    assert (config.name, config.seed) == (name, 10)


def test_a_part_of_a_section_has_no_defaults_for_the_rest():
    method = load_config(PAPER).method
    assert method.only("gamma").gamma == method.without("bic_n").gamma == 0.8
    with pytest.raises(AttributeError, match="bic_n"):
        _ = method.without("bic_n").bic_n
