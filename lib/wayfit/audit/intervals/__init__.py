"""How well each participant's parameters are known."""
