"""Makes a log's compared, within bounds."""

from collections import Counter
from collections.abc import Sequence

from bot.diagnosis.compare import likeness
from bot.diagnosis.compare.mentions import Mentions
from bot.diagnosis.compare.owners import Owners
from bot.diagnosis.compare.suspects import Found, SuspectFinder
from bot.diagnosis.compared import ComparedLine, ComparedLines, LineKind
from bot.diagnosis.describe.location import Locator
from bot.diagnosis.log.lines import Log
from bot.diagnosis.log.prefixes import is_task
from bot.diagnosis.log.steps import commands_of
from bot.diagnosis.rank.steps import ReadStep
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.scan.marks import Marker

_MOST_LINES = 1_000_000
_MOST_SUSPECTS = 50_000
_MOST_ORDINARY = 50_000
_MOST_QUOTED = 100  # Of each part, within causes and outside them.
_ALL_ONES = bytes.maketrans(b"23456789", b"1" * 8)


def printout_of(steps: Sequence[ReadStep], log: Log, marker: Marker, locator: Locator, quoter: Quoter) -> ComparedLines:
    repeats: dict[tuple[bytes, LineKind, int, str, str], tuple[Found, Counter[bytes]]] = {}
    for index, step in enumerate(steps):
        scope = step.scan.scope
        if scope.failed is False or step.is_aftermath:
            continue
        if scope.last - scope.first > _MOST_LINES:
            return ComparedLines(is_whole=False)
        owners = Owners(log, step.scan, step.groups, quoter.part)
        finder = SuspectFinder(log, marker, locator, owners, Mentions(step), commands_of(log, scope))
        for found in finder.between(scope.first, scope.last):
            cause, test = (found.block.cause, found.block.test) if found.block else ("", "")
            test = quoter.part(test) if found.kind is LineKind.CHATTER else test
            _, by_rank = repeats.setdefault((found.wording, found.kind, index, cause, test), (found, Counter()))
            by_rank[b"" if is_task(stream := log.stream(found.number)) else stream] += found.times
            if len(repeats) > _MOST_SUSPECTS:
                return ComparedLines(is_whole=False)
    quoted: Counter[tuple[LineKind, bool]] = Counter()
    suspects = []
    for (wording, part, index, cause, test), (found, by_rank) in repeats.items():
        quoted[part, bool(cause)] += 1
        text = quoter.line(found.number) if quoted[part, bool(cause)] <= _MOST_QUOTED else ""
        times = max(by_rank.values())  # How many ranks get to report one failure is a matter of timing.
        hashes = likeness.hashed(wording), likeness.hashed(found.shape)
        suspects.append(ComparedLine(*hashes, times, part, index, cause, test, found.number, text))
    ordinary = _shapes(log) - {each.shape for each in suspects}
    return ComparedLines(lines=tuple(suspects), ordinary=ordinary)


def _shapes(log: Log) -> frozenset[int]:
    """Of a very long log, those nearest to its end. Leaving one out can only prevent an excuse."""
    shapes: set[int] = set()
    for last in range(log.length, max(0, log.length - _MOST_LINES), -_MOST_ORDINARY):
        pages = log.pages(max(1, last - _MOST_ORDINARY), last)
        alike = {line.translate(_ALL_ONES): line for page in pages for line in page.lines}
        shapes.update(likeness.hashed(likeness.shape(line)) for line in alike.values())
        if len(shapes) > _MOST_ORDINARY:
            break
    return frozenset(shapes)
