"""The four fitted models' free parameters."""

PARAMETERS = {
    "no_prior": ("sigma", "lapse"),
    "true_prior": ("sigma", "lapse"),
    "own_prior": ("sigma", "mu", "sigma_s", "lapse"),
    "gain": ("gain", "offset", "tau", "lapse"),
}
LARGEST_LAPSE = 0.5
