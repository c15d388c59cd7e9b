import re

import pytest

from wayfit.cli import main
from wayfit.command.arguments import for_snakemake, targets_first
from wayfit.command.targets import TARGETS
from wayfit.config.load import load_config
from wayfit.errors import InputError
from wayfit.running.installation import WORKFLOW


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("--configfile my.yaml paper", "paper --configfile my.yaml"),
        (
            "--configfile a.yaml b.yml results/a/fits.csv -n",
            "results/a/fits.csv --configfile a.yaml b.yml -n",
        ),
        ("--configfile paper", "--configfile paper"),
        ("--config seed=2 name=paper verify", "verify --config seed=2 name=paper"),
        ("check --quiet rules fits", "fits check --quiet rules"),
        ("--sdm conda paper", "paper --sdm conda"),
        ("--forcerun paper audit", "--forcerun paper audit"),
        ("--configfile my.yaml --directory paper", "--configfile my.yaml --directory paper"),
    ],
)
def test_a_target_is_not_mistaken_for_an_options_value(typed, meant):
    assert targets_first(typed.split()) == meant.split()


@pytest.mark.parametrize(("typed", "added"), [("paper", True), ("-c 2", False), ("--jobs 5", False)])
def test_all_cores_are_used_unless_the_user_chose(typed, added):
    assert ("--cores=all" in for_snakemake(typed.split())) == added


@pytest.mark.parametrize(
    ("text", "typed", "said"),
    [
        (b"name: [", "--configfile my.yaml", "Cannot read the config my.yaml"),
        (b"- name", "--configfile my.yaml", "should hold keys and values"),
        (b"", "--configfile gone.yaml", "Cannot read the config gone.yaml"),
        ("name: a\nobserver: {}".encode("utf-16"), "--configfile my.yaml", "saved as UTF-8"),
        (b"name: a\nobserver: {}", "--configfile my.yaml paper", "needs a config that has `data`"),
        (b"", "--config seed", "KEY=VALUE"),
        (b"", "papr", "Did you mean `wayfit paper`"),
        (b"", "my.yaml", "--configfile my.yaml"),
    ],
)
def test_mistakes_get_a_plain_message(folder, text, typed, said):
    (folder / "my.yaml").write_bytes(text)
    with pytest.raises(InputError, match=said):
        for_snakemake(typed.split())


def test_any_rule_can_be_asked_for():
    assert for_snakemake(["fit_hybrid", "draw_paper"])[-2:] == ["fit_hybrid", "draw_paper"]


def test_help_explains_only_targets_that_exist(capsys):
    main(["--help"])
    said = capsys.readouterr().out
    rules = "".join(
        path.read_text("utf-8") for path in [WORKFLOW / "Snakefile", *WORKFLOW.glob("workflow/*/*.smk")]
    )
    assert all(f"\n  {target} " in said and f"rule {target}:" in rules for target in TARGETS)


def test_the_version_is_the_one_cited(capsys):
    main(["--version"])
    cited = re.search(r"^version: (.*)$", (WORKFLOW / "CITATION.cff").read_text("utf-8"), re.MULTILINE)
    assert capsys.readouterr().out == f"wayfit {cited[1]}\n"


def test_init_writes_a_config_that_names_its_tables(folder, capsys):
    main(["init"])
    assert all((folder / name).is_file() for name in load_config(["config.yaml"]).data.files())
    for_snakemake([])
    assert "add `--configfile config.yaml`" in capsys.readouterr().err


def test_init_overwrites_nothing(folder):
    (folder / "steps.csv").write_text("mine")
    with pytest.raises(SystemExit, match=r"already has steps\.csv"):
        main(["init"])
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"steps.csv": "mine"}


def test_the_slurm_profile_is_found_by_name():
    assert str(WORKFLOW / "workflow" / "profiles" / "slurm") in for_snakemake(["--profile", "slurm"])
