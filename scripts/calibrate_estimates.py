"""The calibrated tests, the estimates' errors, the intervals' coverage, and what they mean."""

import pandas as pd

from wayfit.audit.correlation.calibration import calibrate
from wayfit.audit.correlation.findings import calibrated_findings
from wayfit.audit.estimates.accuracy import coverage_table, error_table, in_study_order
from wayfit.audit.estimates_summary import sentences_table, summary_text
from wayfit.config.statistics import Statistics
from wayfit.running.files import write_text
from wayfit.running.log import logged
from wayfit.stats.fitted import phases_of
from wayfit.tables.results import is_simulated, read_result, write_result

with logged(snakemake.log[0]):
    given, params = snakemake.input, snakemake.params
    fits, findings, hierarchical = map(read_result, (given.fits, given.findings, given.hierarchical))
    refits, agents, intervals = (
        pd.concat(map(read_result, shards), ignore_index=True)
        for shards in (given.refits, given.agents, given.intervals)
    )
    simulated, agents = is_simulated(fits), in_study_order(agents, phases_of(fits))
    tests = calibrate(fits[fits["model"] == "hybrid"], refits, seed=params.seed, link_for_power=params.link)
    about_agents = {
        "correlation_response": tests.response,
        "estimate_agents": agents,
        "estimate_errors": error_table(agents),
        "interval_coverage": coverage_table(agents),
    }
    tables = about_agents | {
        "correlation": tests.correlation,
        "correlation_differences": tests.differences,
        "intervals": intervals,
        "findings": calibrated_findings(
            findings, tests.correlation, tests.differences, Statistics(**params.roles)
        ),
    }
    described = tables | {"hierarchical": hierarchical}
    for name, table in (tables | {"estimates_sentences": sentences_table(described)}).items():
        write_result(table, snakemake.output[name], simulated=simulated or name in about_agents)
    write_text(summary_text(described, simulated=simulated), snakemake.output.summary)
