"""The verdicts on a learning curve. They stand apart so that sentences can use them without loading the tests."""

ROSE, FELL, UNCHANGED = "rose", "fell", "did not change significantly"
MAYBE_STOPPING = "rose, but perhaps only because participants stopped on doing well"
