"""wayfit from Python. Each function calls what the workflow's scripts call, and so gives the same numbers."""
