"""How far the findings can be trusted."""
