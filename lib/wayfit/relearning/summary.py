"""The relearning study's statistics, and a few lines that say what they show."""

import pandas as pd

from wayfit.companions.compare import compare_study, describe_size, describe_study
from wayfit.relearning.checks import describe_groups, lesion_effects, run_checks, verdicts
from wayfit.relearning.parameters import PARAMETERS
from wayfit.stats.wording import listed
from wayfit.tables.results import is_simulated


def assess_relearning(
    animals: pd.DataFrame, fits: pd.DataFrame, refits: pd.DataFrame, quality: pd.DataFrame
) -> tuple[dict[str, pd.DataFrame], str]:
    checks, groups = run_checks(animals), describe_groups(animals)
    tables = {
        "groups": groups,
        "lesions": lesion_effects(animals),
        "checks": checks,
        "verdicts": verdicts(checks),
    }
    tables |= compare_study(fits, refits, PARAMETERS)
    lines = [f"Relearning: the circuit, in groups of {groups['animals'].iloc[0]:,} simulated animals"]
    for row in tables["verdicts"].itertuples():
        assumed = " Follows from the assumptions." if row.follows_from_assumptions and row.held else ""
        lines.append(f"  {row.check}. {row.claim}: {row.verdict} ({row.held} of {row.comparisons}).{assumed}")
        lines += _failures(checks[checks["check"] == row.check])
    intact = groups[groups["condition"] == "intact"]
    for rewards, own in intact.groupby("rewards", sort=False):
        never = ", ".join(f"{row.task} {row.never_relearned:,}" for row in own.itertuples())
        off_task = own["off_task_at_change"].sum()
        why = f" Of these, {off_task:,} were not doing the first task when it changed." if off_task else ""
        lines.append(f"  Intact animals that never relearned with {rewards} rewards: {never}.{why}")

    unit = fits["reward_unit"].iloc[0]
    scaled = "" if unit == 1 else f", rewards divided by {unit:g}"
    lines.append(f"Relearning: fits to {describe_size(fits, 'participant', is_simulated(fits))}{scaled}")
    lines += describe_study(fits, quality, tables)
    if len(guessing := no_better_than_chance(fits)):
        lines.append(
            f"  No model beats guessing, by BIC, for {listed(guessing, 8)}. "
            "If that is most, check that a higher reward is a better one."
        )
    return tables, "\n".join(lines) + "\n"


def no_better_than_chance(fits: pd.DataFrame) -> list[str]:
    beats = (fits["bic"] < 2 * fits["chance_nll"]).groupby(fits["participant"], sort=False).any()
    return beats.index[~beats].tolist()


def _failures(checks: pd.DataFrame) -> list[str]:
    lines = []
    for (reference, measure), rows in checks.groupby(["reference", "measure"], sort=False):
        failed = rows[~rows["holds"]]
        if len(failed):
            cases = ", ".join(
                f"{row.task}{' (noisy)' if row.rewards == 'noisy' else ''}" for row in failed.itertuples()
            )
            effects = f"Cliff's δ {failed['cliffs_delta'].min():+.2f} to {failed['cliffs_delta'].max():+.2f}"
            where = "every case" if len(failed) == len(rows) else cases
            lines.append(f"     Fails on {measure} against {reference}: {where}; {effects}.")
    return lines
