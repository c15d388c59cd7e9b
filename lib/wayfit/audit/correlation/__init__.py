"""The calibrated test of r(ω, θ)."""
