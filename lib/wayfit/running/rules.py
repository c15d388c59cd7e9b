"""What every rule that runs a script has in common, so that none has to say it."""

from collections.abc import Callable
from typing import Any

from snakemake.rules import Rule
from snakemake.settings.types import DeploymentMethod
from snakemake.workflow import Workflow

from wayfit.running import installation
from wayfit.running.fingerprints import file_hash
from wayfit.running.recipes import Recipes

ENVIRONMENT = installation.WORKFLOW / "envs" / "wayfit.yaml"
RESOURCES = {"mem_mb": 2000, "runtime": 60}


def complete_rules(workflow: Workflow, results: str) -> Recipes:
    """Gives each its log, its environment, the resources that it does not ask for itself, and its recipe."""
    scripted = [rule for rule in workflow.rules if rule.script]
    for rule in scripted:
        _keep_params_literal(rule)
    packages = installation.packages_hash()
    if (
        workflow.deployment_settings
        and DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
    ):
        packages = file_hash(ENVIRONMENT)
    recipes = Recipes(list(workflow.rules), results, packages)
    for rule in scripted:
        if not rule.log:
            wildcards = "-".join(f"{{{name}}}" for name in sorted(rule.wildcard_names))
            rule.log_modifier = workflow.modifier.path_modifier
            rule.set_log("/".join(filter(None, [results, "logs", rule.name, wildcards])) + ".log")
        rule.conda_env = str(ENVIRONMENT)
        asked = {*(rule.ruleinfo.resources or ((), {}))[1], *_set_by_user(workflow, rule)}
        rule.resources.update({name: amount for name, amount in RESOURCES.items() if name not in asked})
        rule.set_params(recipe=_recipe_for_job(recipes, rule, results))
    return recipes


def _keep_params_literal(rule: Rule) -> None:
    """Snakemake would read the braces in a user's text as wildcards."""
    declared = dict(rule.params.items())
    rule._params = type(rule.params)()
    rule.set_params(**{name: _as_function(rule, value) for name, value in declared.items()})


def _as_function(rule: Rule, value: Any) -> Callable[..., Any]:
    # Snakemake keeps its own copy of a parameter unless it takes `input`, and loads pandas to do so.
    def parameter(wildcards: Any, input: Any, output: Any) -> Any:
        if not callable(value):
            return value
        return rule.apply_input_function(value, dict(wildcards.items()), input=input, output=output)[0]

    return parameter


def _recipe_for_job(recipes: Recipes, rule: Rule, results: str) -> Callable[..., Any]:
    def describe(wildcards: Any, input: Any) -> dict[str, Any]:
        recipe = recipes.of_job(rule, dict(wildcards.items()))
        return {"results": results, "key": recipe.key, "made_from": recipe.made_from}

    return describe


def _set_by_user(workflow: Workflow, rule: Rule) -> list[str]:
    return list(workflow.resource_settings._parsed_overwrite_resources.get(rule.name, {}).keys())
