"""ω over time, and each move's values as regressors."""
