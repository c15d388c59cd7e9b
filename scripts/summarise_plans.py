"""Join the planned studies into tables, sentences and a figure."""

from wayfit.audit.figures.planning import planning_figure
from wayfit.audit.planning.tables import planning_tables, planning_text
from wayfit.audit.tasks import Shards
from wayfit.figures.style import save_figure
from wayfit.running.files import write_text
from wayfit.running.log import logged
from wayfit.tables.results import write_result

with logged(snakemake.log[0]):
    tables = planning_tables(Shards(snakemake.input))
    for name, table in tables.items():
        write_result(table, snakemake.output[name], simulated=True)
    write_text(planning_text(tables), snakemake.output.summary)
    save_figure(
        planning_figure(tables["recovery"], tables["power"], tables["group_power"]), snakemake.output.figure
    )
