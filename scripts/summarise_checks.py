"""Join the checks' shards into tables and sentences."""

from wayfit.audit.checks_summary import check_tables, summary_text
from wayfit.audit.tasks import Shards
from wayfit.running.files import write_text
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated, read_result, write_result

# These hold nothing but simulated agents, whatever the study.
OF_AGENTS = ("recovery", "recovery_agents", "tradeoffs", "confusion", "strategy_checks")

with logged(snakemake.log[0]):
    fits = read_result(snakemake.input.fits)
    shards = Shards(snakemake.input.shards)
    shards.write("regressors", snakemake.output.regressors, simulated=is_simulated(fits))
    tables = check_tables(shards, fits)
    for name, table in tables.items():
        write_result(table, snakemake.output[name], simulated=is_simulated(fits) or name in OF_AGENTS)
    write_text(
        summary_text(tables["checks_sentences"], simulated=is_simulated(fits)), snakemake.output.summary
    )
