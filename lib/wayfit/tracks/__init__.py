"""Tracks to walks: positions or zones, sampled in time, become the rooms visited."""
