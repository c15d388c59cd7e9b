"""Work out and draw the ideal listener's four steps, for each prior and cost."""

from wayfit.companions.figures import save_figures
from wayfit.companions.files import write_tables
from wayfit.config.observer import World
from wayfit.observer.figures import steps_figure
from wayfit.observer.theory import ideal_listener
from wayfit.running.log import logged

with logged(snakemake.log[0]):
    tables = ideal_listener(World(**snakemake.params.world))
    write_tables(tables, snakemake.output.tables, simulated=True)
    save_figures({"observer_steps": steps_figure(tables)}, snakemake.output.figure)
