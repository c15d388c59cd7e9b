"""What version 0.1.0 wrote. It kept no records, so only its files' names tell them from the user's own."""

import re
from pathlib import Path

_COMPANION = "comparison fits model_recovery paired_tests parameter_recovery quality refits trials truth"
_TABLES = {
    ".": "fits verification",
    "data": "doors goals participants quality steps truth",
    "stats": """anova behaviour correlation_differences correlations covariates excessive_distance findings
        group_anova group_means group_models group_pairs left_out measures model_pairs model_scores models
        parameters phase_pairs selection sensitivity tested_values unmatched value_maps""",
    "audit": """checks_sentences confusion correlation correlation_differences correlation_response
        estimate_agents estimate_errors estimates_sentences findings held_out held_out_participants hierarchical
        interval_coverage intervals learning_curves model_selection populations predictive
        predictive_participants recovery recovery_agents regressors robustness robustness_estimates
        robustness_variants strategy strategy_checks strategy_curves strategy_parameters strategy_tests survival
        tradeoffs""",
    "planning": "group_power power recovery sentences",
    "relearning": f"{_COMPANION} animals checks groups lesions signals verdicts",
    "observer": f"{_COMPANION} adequacy errors ideal_actions ideal_inference ideal_responses mean_errors",
}
_FIGURES = """maze_check planning figure1_design figure2_value_maps figure3_td_family figure4_hybrid_family
    figure5_parameters figure6_omega_theta figure7_omega_distance figure8_all_models figure9_groups
    figure10_covariates audit_comparison audit_confusion audit_correlation audit_hierarchical audit_intervals
    audit_predictive audit_recovery audit_robustness audit_strategy observer_comparison observer_errors
    observer_recovery observer_responses observer_steps relearning_comparison relearning_lesions
    relearning_recovery relearning_signals"""
_OTHERS = """provenance.json report.html summary.txt tables.xlsx latex/tables.tex audit/checks_summary.txt
    audit/estimates_summary.txt data/summary.txt planning/summary.txt relearning/summary.txt
    observer/summary.txt work/study work/fits work/estimates work/checks work/planning"""
# A log has its rule's name, or is a shard's.
_LOG = re.compile(
    r"(assess|calibrate|check|compare|compute|draw|fit|gather|map|measure|read|record|recover|select|simulate"
    r"|summarise|write)_\w+|verify|freeze|\d+-of-\d+"
)


def first_release_outputs(results: Path) -> list[str]:
    tables = [Path(folder, name).as_posix() for folder, names in _TABLES.items() for name in names.split()]
    logs = [log for log in results.glob("logs/**/*.log") if _LOG.fullmatch(log.stem)]
    return [
        *(f"{table}.csv" for table in tables),
        *(f"latex/{table.replace('/', '_')}.tex" for table in tables if "/" in table),
        *(f"figures/{name}.{kind}" for name in _FIGURES.split() for kind in ("pdf", "png")),
        *(log.relative_to(results).as_posix() for log in logs),
        *_OTHERS.split(),
    ]
