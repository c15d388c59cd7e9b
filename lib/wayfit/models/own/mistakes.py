"""Messages that point to a line of the user's model."""

import linecache
import re
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from wayfit.errors import InputError


class Place(NamedTuple):
    file: str
    line: int

    @classmethod
    def of(cls, function: Callable[..., Any]) -> Place:
        return cls(function.__code__.co_filename, function.__code__.co_firstlineno)

    def near(self, *words: object) -> Place:
        """The first line that has one of these names in quotes or as a keyword, from here on or else above."""
        lines = list(enumerate(linecache.getlines(self.file), start=1))
        for word in (re.escape(str(word)) for word in words):
            for number, text in lines[self.line - 1 :] + lines[: self.line - 1]:
                if re.search(rf"""(["']){word}\1|\b{word}_?=(?!=)""", text.partition("#")[0]):
                    return self._replace(line=number)
        return self

    def message(self, problem: str) -> str:
        text = linecache.getline(self.file, self.line).strip()
        where = f"{self.file}, line {self.line}" if self.line else self.file
        return "\n".join([f"Please correct {where}:", *([f"    {text}"] if text else []), problem])

    def mistake(self, problem: str) -> InputError:
        return InputError(self.message(problem))

    def blame(self, error: BaseException, advice: str = "") -> InputError:
        """An exception as a mistake on the last line of this file that it passed through."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [self.line, *(frame.lineno or 0 for frame in frames if frame.filename == self.file)]
        return self._replace(line=lines[-1]).mistake(f"{type(error).__name__}: {error}{advice}")
