"""For reviewers: how the results were made, and whether a new run agrees with a frozen one."""
