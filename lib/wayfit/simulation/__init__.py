"""Simulated walks: a design, a population, and agents that follow a model."""
