import re
from pathlib import Path

import pytest

from wayfit.models.names import PAPER_MODELS, RIVALS
from wayfit.words.labels import model_definition, model_label, parameter_label, parameter_symbol
from wayfit.words.numbers import joined, p_text, percent

LIBRARY = Path(__file__).parents[2] / "lib" / "wayfit"


def test_every_built_in_model_has_a_label_and_a_definition():
    for name in (*PAPER_MODELS, *RIVALS, "map+habit"):
        assert model_label(name)[0].isupper()
        assert "_" not in model_label(name)
        assert model_definition(name)


def test_a_users_names_stay_as_typed_and_their_docstring_defines_the_model(tmp_path):
    (file := tmp_path / "my_model.py").write_text('"""Likes\ncorners.\n\nDetails."""')
    assert (model_label("my_model"), model_definition("my_model", file)) == ("my_model", "Likes corners")
    assert parameter_label("My_k") == parameter_symbol("My_k") == "My_k"


def test_only_all_is_a_hundred_percent_and_only_none_is_zero():
    assert [*map(percent, [0, 0.004, 0.5, 0.996, 1])] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_p_and_lists():
    assert [*map(p_text, [0.0004, 0.03, 1.0])] == ["p < .001", "p = .030", "p > .999"]
    assert [joined("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


@pytest.mark.parametrize("folder", ["stats", "fitting", "simulation", "models", "compiled"])
def test_what_computes_imports_no_words(folder):
    sources = {path.name: path.read_text("utf-8") for path in (LIBRARY / folder).rglob("*.py")}
    assert sources
    assert not [name for name, source in sources.items() if re.search(r"wayfit\.(words|figures)", source)]
