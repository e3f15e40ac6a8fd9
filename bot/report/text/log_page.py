"""Lines of one job's log, as many as a budget holds."""

import bisect
import json
from collections.abc import Sequence

from bot.diagnosis.browse import LogBrowser
from bot.diagnosis.result import Line
from bot.report.comment.markdown import code, fence
from bot.report.strings import count
from bot.report.text.answer_forms import FROM_THE_LOG, numbered
from bot.report.text.terminal import escaped

_SHORTEST_LINE = 3


def page_of(job: str, log: LogBrowser, numbers: Sequence[int], form: str, room: int) -> str:
    lines = [log.line(number) for number in numbers[: room // _SHORTEST_LINE]]

    def page(size: int) -> str:
        return _page(job, log.length, lines[:size], numbers[size:], form)

    too_many = bisect.bisect(range(len(lines) + 1), False, key=lambda size: len(page(size).encode()) >= room)
    return page(max(1, too_many - 1))


def _page(job: str, length: int, lines: list[Line], rest: Sequence[int], form: str) -> str:
    left_out = [f"{count(len(rest), 'more line')}, from line {rest[0]} on"] if rest else []
    if form == "json":
        quoted = [{"line": line.number, "text": line.text} for line in lines]
        return json.dumps({"job": job, "length": length, "lines": quoted, "left_out": left_out, "notice": FROM_THE_LOG})
    name, text = escaped(job), "\n".join(numbered(lines)) or "No line matches."
    if form == "markdown":
        name, text = code(job), fence(text)
    heading = f"The log of {name} has {count(length, 'line')}. {FROM_THE_LOG}"
    return "\n\n".join([heading, text, *(f"Left out to fit the budget: {each}." for each in left_out)])
