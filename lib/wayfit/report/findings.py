"""The published findings that apply to a study, each with the paper's verdict and the population model's."""

import re

import pandas as pd

from wayfit.config.simulation import Simulation
from wayfit.report.results import Results
from wayfit.stats.published import FINDINGS, NOT_APPLICABLE, NOT_REPRODUCED, REPRODUCED, paper_phases
from wayfit.words.labels import model_label, parameter_symbol
from wayfit.words.numbers import Row, is_missing, number, p_text
from wayfit.words.passage import Passage

# The population model tests these. The link with excessive distance comes from the choices that gave ω.
_ABOUT_PARAMETERS = [finding.name for finding in FINDINGS if finding.about[0] in ("omega", "theta")]


def _played(results: Results) -> dict[str, str]:
    return paper_phases(results.tables["fits.csv"]["phase"].unique().tolist(), results.config.statistics)


def findings_table(results: Results) -> pd.DataFrame:
    """Empty for a study that has neither of the paper's phases."""
    tables = results.tables
    findings = tables["stats/findings.csv"]
    findings = findings[(findings["verdict"] != NOT_APPLICABLE) & bool(_played(results))]
    names = findings["finding"]
    survival = tables["audit/survival.csv"].set_index("finding")
    agreeing = survival["n_same"].astype(str) + " of " + survival["n_variants"].astype(str)
    population = tables["population/findings.csv"].set_index("finding")["verdict"]
    return pd.DataFrame(
        {
            **{column: findings[column].map(_for_readers) for column in ("finding", "published", "observed")},
            "claim": (names + ": " + findings["published"]).map(_for_readers),
            "result": [_result(row) for row in findings.to_dict("records")],
            "verdict": findings["verdict"],
            "verdict_paper": findings["verdict"],
            "verdict_population": [population.get(name, "") for name in names],
            "variants_that_agree": names.map(agreeing),
            "about_parameters": names.isin(_ABOUT_PARAMETERS),
        }
    )


def findings_passages(results: Results) -> list[Passage]:
    findings = findings_table(results)
    if findings.empty:
        return []
    sentences = [f"The paper's method reproduces {_reproduced(findings['verdict'])} findings that apply."]
    if len(twice := findings[findings["about_parameters"]]):
        verdicts = twice["verdict_population"]
        undecided = (~verdicts.isin([REPRODUCED, NOT_REPRODUCED])).sum()
        sentences.append(
            f"Of those about ω and θ, it reproduces {_reproduced(twice['verdict'])}; the population model "
            f"reproduces {(verdicts == REPRODUCED).sum()}{f', and has no verdict on {undecided}' if undecided else ''}."
        )
    if results.config.simulation and _built_from_findings(results.config.simulation, _played(results)):
        sentences.append("The simulated population was built from those findings.")
    return [Passage("verdicts", " ".join(sentences))]


def _reproduced(verdicts: pd.Series) -> str:
    return f"{(verdicts == REPRODUCED).sum()} of the {len(verdicts)}"


def _built_from_findings(simulation: Simulation, played: dict[str, str]) -> bool:
    """Whether its true ω, θ and their link differ between the phases as was published."""
    blocks = {block.name: block for block in reversed(simulation.phases)}
    fixed, random = (blocks.get(played.get(role, "")) for role in ("fixed", "random"))
    if not (fixed and random and {"omega", "theta"} <= fixed.parameters.keys() & random.parameters.keys()):
        return False
    return (
        fixed.parameters["omega"].mean < random.parameters["omega"].mean
        and fixed.parameters["theta"].mean > random.parameters["theta"].mean
        and fixed.omega_theta_correlation > 0 > random.omega_theta_correlation
    )


def _for_readers(statement: object) -> str:
    """A finding is in wayfit's own words, so no user's name is relabelled here."""
    names = r"td0|td1|td_lambda|model_free|model_based|hybrid(?! family)|omega|theta"
    text = "" if is_missing(statement) else str(statement)
    return re.sub(names, lambda name: _label(name[0]), text)


def _label(name: str) -> str:
    return parameter_symbol(name) if name in ("omega", "theta") else model_label(name)


def _result(row: Row) -> str:
    return "" if is_missing(row["p"]) else f"{row['statistic']} = {number(row['value'])}, {p_text(row['p'])}"
