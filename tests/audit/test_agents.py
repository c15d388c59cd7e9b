from types import SimpleNamespace

import pandas as pd
import pytest

from tests.audit.small_studies import audited, cohort
from wayfit.audit import agents as agents_module
from wayfit.audit.agents import cast_agents, with_own_names
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.tasks import read_shards, run_shard
from wayfit.tables.results import read_result


def walks_by_name(cast):
    walks = [agents.walk() for agents in cast]
    return {
        name: each.part(at, at + 1).visits.tolist()
        for each in walks
        for at, name in enumerate(each.participants)
    }


def test_an_agents_walk_does_not_depend_on_its_batch(monkeypatch):
    case = audited(cohort(4, [("a", 6)]), effort=1)
    together = cast_agents(case, case.fitted.models["hybrid"], "test", 12)
    monkeypatch.setattr(agents_module, "VISITS_PER_BATCH", 10)
    apart = cast_agents(case, case.fitted.models["hybrid"], "test", 12)
    assert (len(together), len(apart)) == (1, 12)
    walks = walks_by_name(together)
    assert walks == walks_by_name(apart)
    assert walks["0/sim001"] != walks["1/sim001"]


def test_a_large_study_gets_a_sample_with_their_own_fits():
    case = audited(cohort(10, [("a", 6)]), effort=1)
    [agents] = cast_agents(case, case.fitted.models["model_based"], "test", 3)
    truth = with_own_names(agents.truth).merge(case.fitted.fits_of("model_based"), on="participant")
    assert len(truth) == len(agents.walk().participants) == 3
    assert truth["theta_x"].equals(truth["theta_y"])
    assert case.move_limit == case.study.trials["n_visits"].max() - 1


def test_a_name_may_have_a_slash():
    assert with_own_names(pd.DataFrame({"participant": ["7/a/b"]})).to_numpy().tolist() == [["a/b", 7]]


def test_a_table_written_in_parts_reads_back_whole(tmp_path):
    names = [["007"], [], ['a, "b"\nc', "=1+1"]]
    parts = [
        pd.DataFrame({"participant": pd.Categorical(pd.array(each, str)), "value": 0.5}) for each in names
    ]
    run_shard([lambda part=part: {"rows": part} for part in parts], tmp_path / "shard", 0, 1, "Testing")
    read_shards([tmp_path / "shard"]).write("rows", tmp_path / "rows.csv", simulated=True)
    assert read_result(tmp_path / "rows.csv").to_numpy().tolist() == [
        [name, 0.5, "simulated"] for each in names for name in each
    ]
    assert {path.name for path in tmp_path.iterdir()} == {"shard", "rows.csv"}


@pytest.mark.parametrize(
    ("people", "length", "agents"),
    [
        (114, 900, 450),
        (18, 4500, 150),
        (1, 100_000, 8),
        (1, 10**6, 3),
        (60, 100_000, 60),
        (900, 100_000, 150),
    ],
)
def test_a_few_long_walks_get_few_agents(people, length, agents):
    study = SimpleNamespace(participants=range(people), visits=range(people * length))
    assert AuditedStudy(SimpleNamespace(study=study)).count_agents(450) == agents
