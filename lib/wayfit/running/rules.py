"""What every rule that runs a script has in common, so that none has to say it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from snakemake.rules import Rule
from snakemake.workflow import Workflow

from wayfit.running import installation
from wayfit.running.recipes import Recipes

RESOURCES = {"mem_mb": 2000, "runtime": 60}


def complete_rules(workflow: Workflow, results: str) -> Recipes:
    """Gives each its log, its environment, the resources that it does not ask for itself, and its recipe."""
    scripted = [rule for rule in workflow.rules if rule.script]
    for rule in scripted:
        _keep_params_literal(rule)
    recipes = Recipes(list(workflow.rules), results, installation.packages_hash())
    for rule in scripted:
        if not rule.log:
            wildcards = "-".join(f"{{{name}}}" for name in sorted(rule.wildcard_names))
            rule.log_modifier = workflow.modifier.path_modifier
            rule.set_log("/".join(filter(None, [results, "logs", rule.name, wildcards])) + ".log")
        rule.conda_env = str(installation.WORKFLOW / "envs" / "wayfit.yaml")
        asked = {*(rule.ruleinfo.resources or ((), {}))[1], *_set_by_user(workflow, rule)}
        rule.resources.update({name: amount for name, amount in RESOURCES.items() if name not in asked})
        rule.set_params(recipe=_constant_for_job(partial(recipes.of_job, rule)))
    return recipes


def _keep_params_literal(rule: Rule) -> None:
    """Snakemake would read the braces in a user's text as wildcards."""
    declared = dict(rule.params.items())
    rule._params = type(rule.params)()
    rule.set_params(
        **{name: value if callable(value) else _constant(value) for name, value in declared.items()}
    )


def _constant(value: Any) -> Callable[..., Any]:
    return lambda wildcards: value


def _constant_for_job(recipe_of: Callable[..., Any]) -> Callable[..., Any]:
    return lambda wildcards: recipe_of(dict(wildcards.items())).key


def _set_by_user(workflow: Workflow, rule: Rule) -> list[str]:
    return list(workflow.resource_settings._parsed_overwrite_resources.get(rule.name, {}).keys())
