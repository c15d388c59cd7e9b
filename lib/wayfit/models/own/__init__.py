"""Loading the user's own model, and catching its mistakes."""
