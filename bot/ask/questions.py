"""The two questions that a terminal and an agent can ask: why is it red, and what does this log say?"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.ask.access import CannotAnswer
from bot.ask.asking import asking
from bot.ask.target import read_target
from bot.report.text.answer import BYTES_PER_TOKEN, DEFAULT_BUDGET, within_budget
from bot.report.text.answer_forms import FORMS
from bot.report.text.log_page import page_of
from bot.review.logs import Progress
from bot.rules.patterns import Pattern, PatternError, compile_pattern
from bot.verdicts.model import CiState

_RANGE = re.compile(r"([0-9]{1,12})(?:(-)([0-9]{1,12})?)?")


@dataclass(frozen=True, kw_only=True)
class Question:
    target: str | None = None
    job: str | None = None
    form: str = "text"
    budget: int = DEFAULT_BUDGET
    remark: Callable[[str], None]
    progress: Progress | None = None

    async def why(self, *, wait: float | None = None) -> tuple[CiState, str]:
        """The state and the answer. `wait` is the most seconds to wait for the checks."""
        async with asking(read_target(self.target), self.remark, self.progress) as asked:
            answer = await asked.answer(job=self.job, wait=wait)
            return answer.report.state, within_budget(answer, FORMS[self.form], self.budget)

    async def read_log(self, *, lines: str | None, grep: str | None) -> str:
        (first, last), pattern = _range(lines), _pattern(grep)
        async with asking(read_target(self.target), self.remark, self.progress) as asked:
            job, log = await asked.log(self.job)
            if first > log.length:
                raise CannotAnswer(f"The log of {job} ends at line {log.length}.")
            last = min(last or log.length, log.length)
            numbers = list(log.matching(pattern, first, last)) if pattern else range(first, last + 1)
            return page_of(job, log, numbers, self.form, self.budget * BYTES_PER_TOKEN)


def _range(text: str | None) -> tuple[int, int | None]:
    if text is None:
        return 1, None
    if found := _RANGE.fullmatch(text.strip()):
        first, last = int(found[1]), int(found[3]) if found[3] else None
        if first >= 1 and (last is None or last >= first):
            return first, last if found[2] else first
    raise CannotAnswer("Give the lines as FIRST-LAST, counting from 1, as in 120-180.")


def _pattern(text: str | None) -> Pattern | None:
    try:
        return None if text is None else compile_pattern(text)
    except PatternError as error:
        raise CannotAnswer(f"The pattern is not valid: {error}") from None
