"""Maximum-likelihood fits."""
