"""Read or simulate localisation trials, and fit the four observers to each listener."""

from wayfit.companions.files import write_tables
from wayfit.companions.quality import nothing_noticed
from wayfit.config.observer import Observer
from wayfit.observer.fit import fit_listeners
from wayfit.observer.simulate import simulate_listeners, simulated_range
from wayfit.observer.trials import read_responses, response_scale
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated

with logged(snakemake.log[0]):
    settings = Observer(**snakemake.params.settings)
    limits = settings.response_range
    if settings.data:
        trials, quality = read_responses(settings.data, settings)
        tables = {"quality": quality}
    else:
        limits = limits or simulated_range(settings.simulation)
        trials, truth = simulate_listeners(settings.simulation, limits, snakemake.params.seed)
        tables = {"quality": nothing_noticed(), "truth": truth}
    tables |= {"trials": trials, "fits": fit_listeners(trials, *response_scale(trials["response"], limits))}
    write_tables(tables, snakemake.output, simulated=not settings.data or is_simulated(trials))
