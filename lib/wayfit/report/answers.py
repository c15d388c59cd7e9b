"""What opens the report, and answers.txt: each question with its answer in plain words."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from wayfit.audit.prediction.check import failed_phases
from wayfit.report.outline import Topic
from wayfit.report.results import Results
from wayfit.report.terms import Term
from wayfit.words.sentences import SIMULATED_DATA

TEXT_WIDTH = 120
# Each question, and the topics whose answers it gives.
_QUESTIONS = {
    "He et al. (2022)": ["verdicts"],
    "Analysed": ["data"],
    "Strategies": ["evidence"],
    "Best model": ["models", "prediction"],
    "Differences": ["behaviour", "phases", "groups", "covariates", "links"],
    "Trust": ["convergence", "reliability", "recovery"],
    "Relearning": ["relearning"],
    "Observer": ["observer"],
}


class Answer(NamedTuple):
    text: str
    topic: str
    """Where its evidence is."""


def answers_of(results: Results, topics: Sequence[Topic]) -> dict[str, list[Answer]]:
    """By question. The published findings lead for a simulated study, and otherwise follow the study's own."""
    passages = [passage for topic in topics for passage in topic.passages if passage.answer]
    if results.config.data and failed_phases(results.tables["audit/predictive.csv"]):
        # The answers are then not the hybrid's, so its recovery says nothing about them.
        passages = [passage for passage in passages if passage.topic != "recovery"]
    questions = list(_QUESTIONS)
    if not results.config.simulation:
        questions.insert(questions.index("Trust"), questions.pop(0))
    answers = {
        question: [
            Answer(passage.answer, name)
            for name in _QUESTIONS[question]
            for passage in passages
            if passage.topic == name
        ]
        for question in questions
    }
    return {question: given for question, given in answers.items() if given}


def simulation_notice(results: Results) -> str:
    """Which of the config's studies are simulated, if any is."""
    sources = {"navigation": "fits.csv", "relearning": "relearning/fits.csv", "observer": "observer/fits.csv"}
    studies = {name: results.is_simulated(path) for name, path in sources.items() if path in results.tables}
    simulated = [name for name in studies if studies[name]]
    if len(simulated) in (0, len(studies)):
        return SIMULATED_DATA if simulated else ""
    return f"Simulated here: {', '.join(simulated)}. {SIMULATED_DATA}"


def answers_text(results: Results, answers: dict[str, list[Answer]], terms: Sequence[Term]) -> str:
    texts = {question: " ".join(answer.text for answer in given) for question, given in answers.items()}
    texts |= {"Terms": " ".join(f"{term.name}: {term.definition}." for term in terms)} if terms else {}
    lines = [f"{results.config.name}: the answers. {simulation_notice(results)}".strip()]
    lines += [f"{question}: {text}" for question, text in texts.items()]
    return "".join(
        textwrap.fill(line, TEXT_WIDTH, subsequent_indent="  ", break_on_hyphens=False) + "\n"
        for line in lines
    )
