"""Strategies: small door features with no free parameter, which a conditional logit weighs against each other."""
