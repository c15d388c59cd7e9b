"""How a table declares its key numbers, and how closely they must agree."""

from typing import Any, NamedTuple


class Tolerance(NamedTuple):
    absolute: float
    relative: float = 0.0

    def allowed(self, frozen: float) -> float:
        return self.absolute + self.relative * abs(frozen)


# Counts, and words such as verdicts.
EXACT = Tolerance(0.0)
# Processors round differently, which moves an optimum's height far less than its place.
LIKELIHOOD = Tolerance(0.001, 1e-6)
ESTIMATE = Tolerance(0.002, 0.002)
P_VALUE = Tolerance(0.0001, 0.02)
# Agents that are simulated from fitted values turn a rounding error into another walk, now and then.
RESIMULATED = Tolerance(0.02, 0.02)
# Rounding sends the population's sampler down another path, and so changes every agent that is drawn from it.
REDRAWN = Tolerance(0.1)


class KeyTable(NamedTuple):
    """Rows with the same `keys` are averaged, so a reference stays small and names no participant."""

    name: str
    keys: tuple[str, ...]
    columns: dict[str, Tolerance]
    with_rivals: bool = True
    """False where a table rests on parameters that a rival leaves unidentified, which rounding moves far."""
    redrawn_model: str | None = None
    """The model whose agents come from its population."""

    def tolerance(self, row: str, column: str) -> Tolerance:
        is_redrawn = column in self.columns and self.redrawn_model in row.split(" | ")
        return REDRAWN if is_redrawn else self.columns.get(column, EXACT)


def key_table(name: str, keys: str, *columns: tuple[Tolerance, str], **options: Any) -> KeyTable:
    tolerances = {each: rule for rule, names in columns for each in names.split()}
    return KeyTable(name, tuple(keys.split()), tolerances, **options)
