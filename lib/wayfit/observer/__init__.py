"""The Bayesian observer study: a listener says where on a line a sound came from."""
