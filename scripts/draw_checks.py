"""The figures of the audit's checks."""

from wayfit.audit.figures.predictive import predictive_figure
from wayfit.audit.figures.recovery import comparison_figure, confusion_figure, recovery_figure
from wayfit.audit.figures.robustness import robustness_figure
from wayfit.audit.figures.strategy import strategy_figure
from wayfit.figures.style import save_figure
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated, read_result

DRAWN = {
    "recovery": (recovery_figure, ["recovery", "recovery_agents"]),
    "confusion": (confusion_figure, ["confusion"]),
    "comparison": (comparison_figure, ["model_selection", "held_out", "held_out_participants"]),
    "predictive": (predictive_figure, ["predictive", "predictive_participants", "learning_curves"]),
    "robustness": (robustness_figure, ["robustness", "robustness_variants", "survival"]),
    "strategy": (strategy_figure, ["strategy", "strategy_curves", "strategy_tests", "strategy_checks"]),
}

with logged(snakemake.log[0]):
    for name, (draw, needs) in DRAWN.items():
        tables = [read_result(snakemake.input[table]) for table in needs]
        label = {} if name in ("recovery", "confusion") else {"simulated": is_simulated(tables[0])}
        save_figure(draw(*tables, **label), snakemake.output[f"audit_{name}"])
