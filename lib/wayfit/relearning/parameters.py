"""The three learners' free parameters."""

PARAMETERS = {
    "constant": ("alpha", "beta"),
    "switched": ("alpha", "alpha_reset", "beta"),
    "pearce_hall": ("alpha", "eta", "beta"),
}
LARGEST_BETA = 20.0
