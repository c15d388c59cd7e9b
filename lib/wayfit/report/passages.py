"""All that the stages have to say about a run."""

from wayfit.audit.catalogue import CHECKS
from wayfit.observer import sentences as observer
from wayfit.population import sentences as population
from wayfit.relearning import sentences as relearning
from wayfit.report.findings import findings_passages
from wayfit.report.results import Results
from wayfit.report.study_text import study_passage
from wayfit.words import paper
from wayfit.words.passage import Passage


def passages_of(results: Results) -> list[Passage]:
    tables, config, passages = results.tables, results.config, []
    if config.data:
        passages += [study_passage(results), *findings_passages(results), *paper.passages(tables, config)]
        passages += population.passages(tables, config)
        passages += [passage for check in CHECKS for passage in check.passages(tables, config)]
    passages += relearning.passages(tables, config) if config.relearning else []
    return passages + (observer.passages(tables, config) if config.observer else [])
