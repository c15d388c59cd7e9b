"""The targets that users ask for by name."""

from typing import NamedTuple


class Target(NamedTuple):
    makes: str
    needs: str | None = None
    """The section of the config without which there is no such target."""


TARGETS = {
    "check": Target("read the data and report on it, before any fit", "data"),
    "fits": Target("fit every model to each participant and phase", "data"),
    "paper": Target("the fits, statistics, findings and figures", "data"),
    "population": Target("one model of everyone, and what it says of phases, groups and links", "data"),
    "audit": Target("how far the fits and the findings can be trusted", "data"),
    "planning": Target("recovery and power for other sizes of a simulated study (only when asked)", "data"),
    "relearning": Target("the relearning study", "relearning"),
    "observer": Target("the Bayesian observer study", "observer"),
    "report": Target("report.html, one file with all of the results"),
    "verify": Target("compare the key numbers with reference/<name>.yaml, and list each difference"),
    "freeze": Target("keep the key numbers in reference/<name>.yaml, for others to verify"),
}
