"""Read or simulate two-choice trials, and fit the three learners to each participant."""

from wayfit.companions.files import write_tables
from wayfit.companions.quality import nothing_noticed
from wayfit.config.relearning import Relearning
from wayfit.relearning.fit import fit_learners
from wayfit.relearning.simulate import simulate_choices
from wayfit.relearning.trials import read_choices, reward_unit
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated

with logged(snakemake.log[0]):
    settings = Relearning(**snakemake.params.settings)
    if settings.data:
        trials, quality = read_choices(settings.data, settings)
        tables, unit = {"quality": quality}, reward_unit(trials, settings)
    else:
        trials, truth = simulate_choices(settings.simulation, settings.reset, snakemake.params.seed)
        tables, unit = {"quality": nothing_noticed(), "truth": truth}, 1
    tables |= {"trials": trials, "fits": fit_learners(trials, settings.reset).assign(reward_unit=unit)}
    write_tables(tables, snakemake.output, simulated=not settings.data or is_simulated(trials))
