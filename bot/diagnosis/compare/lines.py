"""Lists every line of a failed step that may tell of a failure, whether or not the ranking made a cause of it.

Finding every failure is open-ended, so no excuse rests on that. It rests on comparing these lines with the base's.
"""

import functools
from collections import Counter
from collections.abc import Sequence

from bot.diagnosis import normalise
from bot.diagnosis.compare.counting import MOST_COMPARED, LineCounter, by_look
from bot.diagnosis.compared import ComparedLine, ComparedLines, LineKind
from bot.diagnosis.describe.location import Locator
from bot.diagnosis.rank.steps import Ranking
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.scan.marks import Marker

_MOST_LINES = 1_000_000
_MANY = 5000
_MOST_ORDINARY = 50_000
_MOST_QUOTED = 100  # Of each kind, within causes and outside them.


def compared_lines(rankings: Sequence[Ranking], marker: Marker, locator: Locator, quoter: Quoter) -> ComparedLines:
    lines: list[ComparedLine] = []
    quoted: Counter[tuple[LineKind, bool]] = Counter()
    quoted_name = functools.cache(quoter.name)
    for index, ranking in enumerate(rankings):
        step = ranking.outline.step
        if step.failed is False or ranking.is_aftermath:
            continue
        if step.last - step.first > _MOST_LINES:
            return ComparedLines(is_whole=False)
        found = LineCounter(ranking, marker, locator).lines()
        if len(found) > _MANY:
            marker.facts.clear()  # Makes room for their list.
        if len(lines) + len(found) > MOST_COMPARED:
            return ComparedLines(is_whole=False)
        for key in sorted(found, key=lambda key: found[key].number):
            (wording, kind, cause, test), repeats = key, found.pop(key)
            quoted[kind, bool(cause)] += 1
            lines.append(
                ComparedLine(
                    wording=normalise.hashed(quoter.salt_for(repeats.number) + wording),
                    shape=normalise.hashed(quoter.salt + repeats.shape),
                    times=repeats.most_times,
                    kind=kind,
                    step=index,
                    cause=cause,
                    test=test and quoted_name(test),
                    line=repeats.number,
                    text=quoter.line(repeats.number) if quoted[kind, bool(cause)] <= _MOST_QUOTED else "",
                    costs=repeats.wording.costs,
                    scores=repeats.wording.scores,
                    source_line=repeats.source_line,
                )
            )
    ordinary = _shapes(marker, quoter.salt) - {each.shape for each in lines}
    is_whole = not any(ranking.outline.overflowed for ranking in rankings)
    return ComparedLines(lines=tuple(lines), is_whole=is_whole, ordinary=ordinary)


def _shapes(marker: Marker, salt: bytes) -> frozenset[int]:
    """Those of all lines, or of a very long log's last. Leaving one out can only prevent an excuse."""
    log, known = marker.log, marker.facts.shape
    shapes: set[int] = set()
    done: set[int] = set()
    for page in log.pages_from_end(_MOST_LINES):
        for alike, line in by_look(page.lines).items():
            if hash(alike) not in done:
                done.add(hash(alike))
                shapes.add(normalise.hashed(salt + (known.get(line) or normalise.shape(line))))  # Not worth keeping.
        if len(shapes) > _MOST_ORDINARY:
            break
        if len(done) > _MOST_ORDINARY:
            done.clear()
    return frozenset(shapes)
