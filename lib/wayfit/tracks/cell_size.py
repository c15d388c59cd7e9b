"""The size of an arena's cells is the analyst's choice, so the robustness check reads the tracks with others."""

from wayfit.config.data import Data
from wayfit.study.assemble import assemble_study
from wayfit.study.study import Study
from wayfit.tables.notices import Notices


def read_at_cell_size(data: Data, factor: float) -> Study:
    """The study with cells `factor` times as wide. It needs `data.cell_size_can_vary`."""
    assert data.arena is not None
    arena = data.arena.model_copy(update={"cell_size": data.arena.cell_size * factor})
    return assemble_study(data.model_copy(update={"arena": arena}), Notices())
