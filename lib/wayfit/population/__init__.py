"""One hierarchical model of everyone's walks, and what it answers."""
