"""The population model's tables and their columns. It imports nothing."""

_ESTIMATE = "estimate se ci_low ci_high"
# The tables that each model has rows in.
COLUMNS = {
    "effects": f"model parameter factor a b within {_ESTIMATE} p p_holm verdict topic kind within_factor mean_a mean_b "
    "smallest note",
    "correlations": f"model parameter_a phase_a parameter_b phase_b {_ESTIMATE} p verdict kind n implied smallest note",
    "means": f"model parameter phase column group n {_ESTIMATE} sd",
    "reliability": "model parameter phase n estimate ci_low ci_high",
    "participants": "participant phase model",
    "diagnostics": "model n left_out converged note r_hat draws effective_draws effective_cloud coordinates",
    "scores": "model phase parameter phase_b parameter_b mean covariance",
}
TABLES = (*COLUMNS, "comparison", "findings")
