"""A small navigation study full of awkward names, with real fits and statistics and a made-up audit."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from wayfit import api
from wayfit.audit.correlation.findings import calibrated_findings
from wayfit.config.schema import Config
from wayfit.fitting.selection import select_td_model
from wayfit.models.behaviour import measure_behaviour
from wayfit.report.figures import figures_of
from wayfit.report.results import load_results
from wayfit.stats.groups import participant_tables
from wayfit.stats.paper import paper_tables
from wayfit.study.summary import summarise_study
from wayfit.tables.results import write_result

PEOPLE = [
    "007",
    "7",
    "</script><script>alert(1)</script>",
    '<img src=x onerror="alert(2)">',
    "=1+1",
    "李 & Zoë",
]
PHASES = ["<b>50%_of $x$</b> {{ 7*7 }}", r"[late] \input{x} #2 ~日"]
GOAL = "<i>pear</i>"


@pytest.fixture(scope="session")
def steps():
    """Random walks on a 3 by 3 grid, from room 1 to room 9. The first person's first is known."""
    rng, rows = np.random.default_rng(5), []
    for person in PEOPLE:
        for trial in range(1, 13):
            rooms = [1, 2, 1, 4, 5, 6, 9] if (person, trial) == ("007", 1) else [1]
            while rooms[-1] != 9:
                place = np.array(divmod(rooms[-1] - 1, 3))
                place += rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)], p=[0.35, 0.35, 0.15, 0.15])
                rooms += [3 * place[0] + place[1] + 1] if place.min() >= 0 and place.max() < 3 else []
            rows += [(person, PHASES[trial > 6], trial, GOAL, *visit) for visit in enumerate(rooms)]
    return pd.DataFrame(rows, columns=["participant", "phase", "trial", "goal", "step", "room"])


@pytest.fixture(scope="session")
def dataset(steps):
    people = pd.DataFrame(
        {"participant": PEOPLE, "arm": ["a&b", "<u>c</u>"] * 3, "age": [20, 41, 33, 58, 27, 64]}
    )
    return api.read_study(steps, grid={"rows": 3, "cols": 3}, goals={GOAL: "9"}, participants=people)


@pytest.fixture(scope="session")
def results(dataset, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    statistics = {
        "fixed_phase": PHASES[0],
        "random_phase": PHASES[1],
        "groups": ["arm"],
        "covariates": ["age"],
    }
    config = Config(name="awkward", data=dataset.config.data, extra_models=["random"], statistics=statistics)
    fits, behaviour = api.fit(dataset, ["random"]), measure_behaviour(dataset.study)
    stats = paper_tables(fits, behaviour, config.statistics, "choices")
    stats |= participant_tables(
        fits=fits, behaviour=behaviour, participants=dataset.participants, settings=config.statistics
    )
    stats |= {"models": api.compare(fits), "selection": select_td_model(fits)}
    tables = {f"stats/{name}": table for name, table in stats.items()}
    tables |= {f"audit/{name}": table for name, table in _audit(fits, stats["findings"], config).items()}
    for name, table in (tables | {"fits": fits, "data/quality": dataset.quality}).items():
        write_result(table, folder / f"{name}.csv", simulated=False)
    summary = summarise_study(dataset.study, dataset.quality, dataset.participants)
    (folder / "data" / "summary.txt").write_text(summary, encoding="utf-8")
    (folder / "figures").mkdir()
    for figure in figures_of(config):
        Image.new("RGB", (60, 30), "grey").save(folder / f"{figure.entry.stem}.png")
    return load_results(config, folder)


def _audit(fits, findings, config):
    test = {
        "p_naive": 0.012,
        "p_calibrated": 0.456,
        "verdict": "this design cannot tell",
        "power": 0.1,
        "n": 6,
    }
    test |= {"null_low": -0.9, "null_high": 0.1, "n_cohorts": 20}
    correlation = pd.DataFrame({"phase": PHASES, "r": -0.8} | test)
    differences = pd.DataFrame([{"phase_a": PHASES[0], "phase_b": PHASES[1], "difference": 0.0} | test])
    hybrid = fits[fits["model"] == "hybrid"]
    intervals = hybrid[["participant", "phase"]].assign(
        parameter="omega", estimate=0.5, low=np.arange(12) / 100, high=0.9
    )
    parts = [
        *(
            "hierarchical",
            "correlation",
            "correlation_differences",
            "intervals",
            "recovery",
            "model confusion",
        ),
        *("model selection", "held-out prediction", "predictive checks", "robustness", "fresh cohorts"),
        *("strategy over time", "repeated starts"),
    ]
    sentences = pd.DataFrame({"part": parts, "sentence": [f"About {part} in {PHASES[0]}." for part in parts]})
    empty = pd.DataFrame({"model": pd.Series(dtype=str)})
    return dict.fromkeys(
        ["recovery", "held_out", "predictive", "interval_coverage", "strategy_tests"], empty
    ) | {
        "correlation": correlation,
        "correlation_differences": differences,
        "findings": calibrated_findings(findings, correlation, differences, config.statistics),
        "survival": findings[["finding"]].assign(n_variants=12, n_same=12, changed_by="", n_cohorts=0),
        "intervals": intervals,
        "hierarchical": hybrid[["participant", "phase"]].assign(omega=0.321),
        "estimates_sentences": sentences[:4],
        "checks_sentences": sentences[4:],
    }
