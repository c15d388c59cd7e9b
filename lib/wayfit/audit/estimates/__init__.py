"""Each participant's parameters: hierarchical estimates, intervals, and how well they do."""
