"""Read and check the user's walks and maze."""

from wayfit.config.data import Data
from wayfit.running.log import logged
from wayfit.study.export import study_tables
from wayfit.study.read import read_study
from wayfit.study.store import save_study
from wayfit.tables.results import write_result

with logged(snakemake.log[0]):
    reading = read_study(Data(**snakemake.params.settings))
    save_study(reading.study, snakemake.output.study)
    for name, table in {**study_tables(reading.study), "quality": reading.quality}.items():
        write_result(table, snakemake.output[name], simulated=reading.study.simulated)
