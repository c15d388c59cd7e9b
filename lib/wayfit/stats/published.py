"""The 24 findings of He et al. (2022), and which of a study's phases they are about."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from wayfit.config.statistics import Statistics
from wayfit.errors import InputError

REPRODUCED = "reproduced"
NOT_REPRODUCED = "not reproduced"
UNDEFINED = "undefined"
NOT_APPLICABLE = "not applicable"

ROLES = ("fixed", "random")
Kind = Literal["anova", "models", "correlation", "selection", "phases", "correlations"]


@dataclass(frozen=True)
class Finding:
    name: str
    kind: Kind
    roles: tuple[str, ...]
    """The paper's phases that it needs."""
    about: tuple[str, ...]
    """What is tested: a family, a family and two models, a measure, or the model that was selected."""
    sign: int
    """The published direction of a significant result, or 0 where there was no significant difference."""

    def statement(self, sign: int) -> str:
        """A result with this sign, in words."""
        match self.kind:
            case "models":
                return _ordered(self.about[1], self.about[2], sign)
            case "phases" | "correlations":
                return _ordered("Fixed", "Random", sign)
            case "correlation":
                return {1: "positive", 0: "not significant", -1: "negative"}[sign]
            case "anova":
                return "significant" if sign else "not significant"
            case "selection":
                return self.about[0]


def _ordered(a: str, b: str, sign: int) -> str:
    return {-1: f"{a} < {b}", 0: f"{a} ≈ {b}", 1: f"{b} < {a}"}[sign]


def _within_phase(role: str, signs: dict[str, int]) -> list[Finding]:
    def finding(name: str, kind: Kind, about: tuple[str, ...], sign: int) -> Finding:
        return Finding(f"{role.title()}: {name}", kind, (role,), about, sign)

    def models(family: str, a: str, b: str, sign: int) -> Finding:
        return finding(f"{a} vs {b}", "models", (family, a, b), sign)

    return [
        finding("TD family ANOVA", "anova", ("td",), 1),
        models("td", "td_lambda", "td1", -1),
        models("td", "td_lambda", "td0", signs["td_lambda"]),
        models("td", "td0", "td1", signs["td0"]),
        finding("hybrid family ANOVA", "anova", ("hybrid",), 1),
        models("hybrid", "hybrid", "model_free", -1),
        models("hybrid", "hybrid", "model_based", -1),
        models("hybrid", "model_free", "model_based", signs["model_free"]),
        finding("r(omega, theta)", "correlation", ("theta",), signs["theta"]),
        finding("r(omega, excessive distance)", "correlation", ("excessive_distance",), -1),
    ]


FINDINGS = (
    *_within_phase("fixed", {"td_lambda": 0, "td0": -1, "model_free": -1, "theta": 1}),
    *_within_phase("random", {"td_lambda": -1, "td0": 0, "model_free": 1, "theta": -1}),
    Finding("Selected TD model", "selection", (), ("td_lambda",), 1),
    Finding("Between phases: omega", "phases", ROLES, ("omega",), -1),
    Finding("Between phases: theta", "phases", ROLES, ("theta",), 1),
    Finding("Between phases: r(omega, theta)", "correlations", ROLES, ("theta",), 1),
)


def paper_phases(phases: Sequence[str], settings: Statistics) -> dict[str, str]:
    """Which of the phases play "fixed" and "random". A part that none plays is left out."""
    chosen = {"fixed": settings.fixed_phase, "random": settings.random_phase}
    played = {}
    for role, name in chosen.items():
        key = f"`statistics.{role}_phase`"
        if name is not None and name not in phases:
            raise InputError(f"{key} is '{name}', but the fitted phases are: {', '.join(phases)}.")
        free = [phase for phase in phases if phase.casefold() == role and phase not in chosen.values()]
        if name is None and len(free) > 1:
            raise InputError(f"The phases {', '.join(free)} differ only in case. Name one of them in {key}.")
        if name is not None or free:
            played[role] = name or free[0]
    return played
