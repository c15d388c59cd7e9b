"""The order of the report: its sections, and the text, figures and tables in each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from wayfit.fitting.selection import selected_model
from wayfit.report import methods, prose
from wayfit.report.answers import said
from wayfit.report.findings import judge
from wayfit.report.results import Results


@dataclass(frozen=True)
class Topic:
    title: str
    paragraphs: Sequence[str] = ()
    figures: Sequence[str] = ()
    """Their files' names in figures/. One that this config does not make is passed over, as is such a table."""
    tables: Sequence[str] = ()
    """Their sources, without .csv."""
    lines: Sequence[str] = ()
    """Of a printed summary."""


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    topics: Sequence[Topic] = ()
    simulated: bool = False


def outline(results: Results) -> list[Section]:
    config, sections = results.config, []
    if config.data:
        section = partial(Section, simulated=results.is_simulated("fits.csv"))
        sections += [
            section("data", "Data", _data(results)),
            section("results", "Results", _results(results)),
            section("audit", "Audit", _audit(results)),
            section("participants", "Participants"),
        ]
    for study, topics in (("relearning", _relearning), ("observer", _observer)):
        if getattr(config, study):
            simulated = results.is_simulated(f"{study}/comparison.csv")
            sections.append(Section(study, study.capitalize(), topics(results), simulated))
    return [*sections, Section("methods", "Methods", _methods(results))]


def _data(results: Results) -> list[Topic]:
    return [
        Topic(
            "The study and its quality",
            lines=results.summaries["data/summary.txt"].splitlines(),
            figures=["maze_check"],
            tables=["data/quality", "stats/left_out"],
        ),
        Topic("Design and behaviour", figures=["figure1_design"], tables=["stats/excessive_distance"]),
    ]


def _results(results: Results) -> list[Topic]:
    settings = results.config.statistics
    topics = [
        Topic("What the two systems value", figures=["figure2_value_maps"]),
        Topic(
            "The TD models",
            [*prose.selection(results), *prose.family(results, "td")],
            ["figure3_td_family"],
        ),
        Topic(
            "Model-free, model-based and hybrid",
            prose.family(results, "hybrid"),
            ["figure4_hybrid_family"],
            ["stats/anova", "stats/model_pairs"],
        ),
        Topic(
            "ω and θ",
            prose.phases(results),
            ["figure5_parameters"],
            ["stats/parameters", "stats/phase_pairs"],
        ),
        Topic(
            "ω against θ",
            prose.omega_and_theta(results),
            ["figure6_omega_theta", "audit_correlation"],
            ["audit/correlation", "audit/correlation_differences"],
        ),
        Topic(
            "ω against excessive distance",
            prose.omega_and_distance(results),
            ["figure7_omega_distance"],
            ["stats/correlations"],
        ),
        Topic("All models", figures=["figure8_all_models"], tables=["stats/models"]),
    ]
    if settings.groups or settings.covariates:
        paragraphs = prose.groups(results) if settings.groups else []
        paragraphs += prose.covariates(results) if settings.covariates else []
        tables = [
            f"stats/{name}"
            for name in ("group_anova", "group_means", "group_pairs", "covariates", "unmatched")
        ]
        topics.append(
            Topic("Differences between people", paragraphs, ["figure9_groups", "figure10_covariates"], tables)
        )
    return topics


def _audit(results: Results) -> list[Topic]:
    def topic(title: str, parts: list[str], figures: list[str], tables: list[str]) -> Topic:
        paragraphs = [said(results, part) for part in parts]
        return Topic(
            title, paragraphs, [f"audit_{name}" for name in figures], [f"audit/{name}" for name in tables]
        )

    robustness = [said(results, "robustness"), said(results, "fresh cohorts")]
    if any(finding.calibrated for finding in judge(results.tables)):
        lead = "Those checks use the naive test of r(ω, θ). This is what the calibrated one says."
        robustness.append(" ".join([lead, *prose.omega_and_theta(results)]))
    return [
        topic(
            "How sure is each participant's fit?",
            ["hierarchical", "intervals"],
            ["hierarchical", "intervals"],
            ["interval_coverage"],
        ),
        topic("Can the parameters be recovered?", ["recovery"], ["recovery"], ["recovery"]),
        topic(
            "Can the models be told apart?",
            ["model confusion", "model selection", "held-out prediction"],
            ["confusion", "comparison"],
            ["held_out"],
        ),
        topic(
            "Do the models walk like the participants?", ["predictive checks"], ["predictive"], ["predictive"]
        ),
        Topic("Do the findings depend on the method?", robustness, ["audit_robustness"]),
        topic(
            "Does the strategy change over time?",
            ["strategy over time", "repeated starts"],
            ["strategy"],
            ["strategy_tests"],
        ),
    ]


def _summary(results: Results, study: str) -> list[str]:
    """Without its columns of numbers, which the table of the comparison shows."""
    starts = tuple(
        f"  {name:<12} " for name in ["model", *results.tables[f"{study}/comparison.csv"]["model"]]
    )
    return [
        line for line in results.summaries[f"{study}/summary.txt"].splitlines() if not line.startswith(starts)
    ]


def _fitted(results: Results, study: str, models: str) -> list[Topic]:
    tables = [f"{study}/comparison", f"{study}/paired_tests"]
    return [
        Topic(
            f"Comparing the {models}", prose.companion_pairs(results, study), [f"{study}_comparison"], tables
        ),
        Topic("Recovery", figures=[f"{study}_recovery"], tables=[f"{study}/parameter_recovery"]),
    ]


def _relearning(results: Results) -> list[Topic]:
    return [
        Topic("Summary", lines=_summary(results, "relearning"), tables=["relearning/quality"]),
        Topic(
            "The circuit",
            figures=["relearning_signals", "relearning_lesions"],
            tables=["relearning/verdicts"],
        ),
        *_fitted(results, "relearning", "learners"),
    ]


def _observer(results: Results) -> list[Topic]:
    return [
        Topic("Summary", lines=_summary(results, "observer"), tables=["observer/quality"]),
        Topic("Theory and responses", figures=["observer_steps", "observer_responses", "observer_errors"]),
        *_fitted(results, "observer", "observers"),
    ]


def _methods(results: Results) -> list[Topic]:
    config, topics = results.config, []
    if config.data:
        td_model = selected_model(results.tables["stats/selection.csv"])
        topics.append(Topic("Navigation", methods.navigation_methods(config, td_model)))
    if config.relearning:
        topics.append(Topic("Relearning", methods.relearning_methods(config.relearning, config.seed)))
    if config.observer:
        topics.append(Topic("Observer", methods.observer_methods(config.observer, config.seed)))
    return topics
