"""Held-out prediction and the strategies found in the public studies: python -m benchmarks.public"""

import argparse
from dataclasses import replace

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.studies import REAL_STUDIES, real
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.evidence import simulate, tables
from wayfit.audit.evidence.verdicts import OPPOSITE, USED
from wayfit.audit.prediction.held_out import predict_held_out
from wayfit.audit.tasks import run_tasks
from wayfit.config.method import Method
from wayfit.fitting.study import fit_chain

MODELS = ["random", "hybrid", "hybrid_forward", "explorer", "navigator"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", nargs="+", default=[*REAL_STUDIES, "xu", "watermaze"])
    parser.add_argument("--goals-known", action="store_true")
    parser.add_argument("--no-positions", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.studies:
        study = replace(real(name), goals_known=arguments.goals_known)
        if arguments.no_positions:
            study = replace(study, maze=replace(study.maze, positions=None))
        audited = AuditedStudy(fit_chain(study, Method()))
        pieces = run_tasks(simulate.tasks(audited))
        scores = predict_held_out(study, Method(), [model for model in MODELS if model != "hybrid"])
        people = scores.assign(nll=scores["test_nll"] / scores["test_choices"])
        people = people.pivot(index=["participant", "phase"], columns="model", values="nll")[MODELS]
        people["trees"] = pieces["ceiling"].set_index(["participant", "phase"])["flexible"]
        # Every third participant played no part in choosing the features.
        unseen = people.index.get_level_values("participant").isin(study.participants[2::3])
        means = pd.DataFrame({"everyone": people.mean(), "unseen third": people[unseen].mean()}).T
        evidence = tables.tables(pieces, audited)["strategy_evidence"]
        shown = evidence["verdict"].isin([USED, OPPOSITE]) | evidence["strategy"].isin(["map", "model_free"])
        columns = ["phase", "strategy", "tested_with", "weight", "gain", "ci_low", "ci_high", "verdict"]
        print(f"\n{name}: {len(study.participants)} participants. Held-out NLL for each choice:")
        print(
            means.round(3).to_string(), evidence.loc[shown, columns].round(3).to_string(index=False), sep="\n"
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
