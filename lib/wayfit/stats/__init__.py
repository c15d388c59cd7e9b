"""Tests on the fits, and verdicts on the published findings."""
