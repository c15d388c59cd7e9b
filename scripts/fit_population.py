"""The population, each participant's hierarchical estimate, and the populations behind the calibrated test."""

from wayfit.audit.correlation.linked_cohorts import LINKS
from wayfit.audit.estimates.hierarchical import fit_hierarchy
from wayfit.audit.estimates.population import populations_table
from wayfit.audit.fitted_study import load_fitted_study
from wayfit.running.log import logged
from wayfit.running.seeds import generator
from wayfit.tables.results import write_result

with logged(snakemake.log[0]):
    given = snakemake.input
    fitted = load_fitted_study(given.study, given.fits, given.selection, **snakemake.params.settings)
    study, random = fitted.study, generator(fitted.seed, "hierarchy")
    hierarchy = fit_hierarchy(study, fitted.models["hybrid"], fitted.fits, fitted.method, random, LINKS)
    write_result(hierarchy.estimates, snakemake.output.hierarchical, simulated=study.simulated)
    write_result(
        populations_table(hierarchy.populations), snakemake.output.populations, simulated=study.simulated
    )
