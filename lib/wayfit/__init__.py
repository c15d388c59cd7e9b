"""Reinforcement-learning models of room-by-room navigation."""
