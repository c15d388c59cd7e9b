import re
from itertools import pairwise
from pathlib import Path

import pytest

from tools import config_page
from wayfit.config.load import load_config
from wayfit.config.schema import Config
from wayfit.errors import InputError

PAPER = Path(__file__).parents[2] / "config.yaml"
STUDY = "name: mine\ndata: {steps: s.csv, doors: d.csv}\n"


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "my.yaml").write_text(text, encoding="utf-8")
        return load_config([tmp_path / "my.yaml"])

    return load


def test_a_users_config_has_the_papers_method_and_none_of_its_data(load):
    mine, paper = load(STUDY), load_config([PAPER])
    for key in ("method", "extra_models", "statistics", "audit", "planning", "seed", "shards"):
        assert getattr(mine, key) == getattr(paper, key)
    assert (mine.simulation, mine.relearning, mine.observer, mine.data.grid, mine.data.goals) == (None,) * 5


def test_the_papers_config_explains_every_key():
    lines = PAPER.read_text(encoding="utf-8").splitlines()
    for above, line in pairwise(lines):
        assert not re.match(r"\s*(- )?\w+:", line) or "#" in line or above.lstrip().startswith("#"), line
    assert set(Config.model_fields) == {line.split(":")[0] for line in lines if re.match(r"\w+:", line)}


def test_the_config_page_is_up_to_date():
    assert config_page.PAGE.read_text(encoding="utf-8") == config_page.page(), "run tools/config_page.py"


def test_yaml_does_not_guess_types(load):
    config = load("\ufeffname: 010\ndata: {steps: no, doors: d.csv}\nmethod: {td_discount: 1e-6}\nseed: 010")
    assert (config.name, config.data.steps, config.method.td_discount, config.seed) == ("010", "no", 1e-6, 10)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STUDY + "methods: {}", "`methods` is not a key. Did you mean `method`?"),
        (STUDY + "method: {bounds: {lamda: [0, 1]}}", "Valid keys here: alpha, theta, lambda, omega"),
        (
            STUDY + "method: {carry: keep}",
            "`method.carry` is 'keep': should be 'replay', 'fitted' or 'reset'",
        ),
        (STUDY + "method: {bounds: {alpha: [1, 0]}}", "should be [lowest, highest], both from 0 to 1"),
        (STUDY + "method: {gamma: nan}", "`method.gamma` is 'nan'"),
        (STUDY + "name: again", "`name` is given twice"),
        (STUDY + "relearning:", "`relearning` is empty"),
        ("name: mine", "there is no study to run"),
        ("- name", "should hold keys and values"),
        *(
            (STUDY.replace("mine", repr(name)), "should be a folder's name")
            for name in ("../up", "a/b", "{x}", "..", "")
        ),
    ],
)
def test_mistakes_are_named(load, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(text)


def test_a_decomposed_accent_in_the_name_is_one_letter(tmp_path):
    (tmp_path / "my.yaml").write_text("name: cafe\u0301\nobserver: {}\n", encoding="utf-8")
    assert load_config([tmp_path / "my.yaml"]).name == "caf\u00e9"
