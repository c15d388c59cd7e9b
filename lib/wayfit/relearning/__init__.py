"""The relearning study: a circuit that raises its learning rate when a well-learned prediction fails."""
