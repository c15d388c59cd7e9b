"""All that a job's results depend on, worked out from the rules before anything runs."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from snakemake.rules import Rule

from wayfit.running.fingerprints import code_hash, file_hash, module_file

MODULES = "modules that the script imports by name"


def hash_of_modules(*names: str) -> dict[str, Any]:
    """A parameter for code that a script finds by name. What it imports plainly is followed without this."""
    return {MODULES: names, "hash": code_hash(*map(module_file, names))}


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=_plain).encode()).hexdigest()[:16]


def _plain(value: Any) -> Any:
    if isinstance(value, BaseModel):
        # A section's methods are code too, and reach the job with no import of its own.
        return [vars(value), code_hash(module_file(type(value).__module__))]
    return sorted(value) if isinstance(value, set | frozenset) else to_jsonable_python(value)


@dataclass(frozen=True)
class Recipe:
    rule: str
    made_from: dict[str, Any]
    """Hashes of the code, the packages, each parameter, and the recipe of each input."""
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    logs: tuple[str, ...]
    needs: tuple[Recipe, ...]
    key: str

    def with_needs(self, found: dict[str, Recipe]) -> dict[str, Recipe]:
        """Adds it to `found`, after all that it needs."""
        if self.key not in found:
            for need in self.needs:
                need.with_needs(found)
            found[self.key] = self
        return found


class Recipes:
    """A recipe includes those of its inputs, so a change reaches every result that follows from it."""

    def __init__(self, rules: list[Rule], results: str, packages: str) -> None:
        self._rules, self._results, self._packages = rules, results, packages
        self._params = {rule.name: dict(rule.params.items()) for rule in rules}
        self._known: dict[tuple[str, str], Recipe] = {}

    def of_job(self, rule: Rule, wildcards: dict[str, str]) -> Recipe:
        job = (rule.name, repr(sorted(wildcards.items())))
        if job not in self._known:
            self._known[job] = self._work_out(rule, wildcards)
        return self._known[job]

    def of_file(self, path: str) -> Recipe | None:
        """None where no rule makes it."""
        rule = next((rule for rule in self._rules if rule.is_producer(path)), None)
        return rule and self.of_job(rule, rule.get_wildcards(path))

    def of_targets(self, targets: Iterable[str]) -> dict[str, Recipe]:
        """All that these rules and files need, by key."""
        found: dict[str, Recipe] = {}
        for target in targets:
            rule = next(
                (rule for rule in self._rules if rule.name == target and not rule.has_wildcards()), None
            )
            if (
                recipe := self.of_job(rule, {})
                if rule
                else self.of_file(Path(os.path.relpath(target)).as_posix())
            ):
                recipe.with_needs(found)
        return found

    def of_everything(self) -> dict[str, Recipe]:
        found: dict[str, Recipe] = {}
        for rule in self._rules:
            # Some targets refuse some configs, as `verify` does without a reference.
            with suppress(SystemExit):
                found |= self.of_targets([rule.name])
        return found

    def _work_out(self, rule: Rule, wildcards: dict[str, str]) -> Recipe:
        inputs, outputs = rule.expand_input(wildcards)[0], rule.expand_output(wildcards)[0]
        makers = {str(path): self.of_file(str(path)) for path in inputs}
        params = {
            name: rule.apply_input_function(value, wildcards, input=inputs, output=outputs)[0]
            for name, value in self._params[rule.name].items()
        }
        made_from = {
            "code": rule.script and code_hash(script_of(rule)),
            "packages": self._packages,
            "params": {name: digest(value) for name, value in params.items()},
            "inputs": digest(
                [maker.key if maker else file_hash(Path(path)) for path, maker in makers.items()]
            ),
            "files": digest(
                [list(self._named(inputs)), list(self._named(outputs)), sorted(wildcards.items())]
            ),
        }
        return Recipe(
            rule.name,
            made_from,
            tuple(makers),
            tuple(map(str, outputs)),
            tuple(map(str, rule.expand_log(wildcards))),
            tuple(maker for maker in makers.values() if maker),
            digest([rule.name, made_from]),
        )

    def _named(self, files: Any) -> Iterator[str]:
        """Apart from the study's name, so that results can be renamed with it."""
        for name, paths in files._allitems():
            yield str(name)
            for path in [paths] if isinstance(paths, str) else paths:
                yield str(path).removeprefix(self._results)


def script_of(rule: Rule) -> Path:
    return Path(os.path.normpath(Path(rule.snakefile).parent / rule.script))
