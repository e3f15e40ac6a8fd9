"""Peels off what stands before a program's own line, by the rules with the role `prefix`.

A prefix that captures a `rank`, `process` or `task` is a label, and names the stream that the line belongs to. Any
other, such as a time, is a stamp.
"""

import dataclasses
import functools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.diagnosis.log.bulk import any_of
from bot.diagnosis.request import Request
from bot.rules.budget import Budget, OutOfTime
from bot.rules.patterns import PatternError, compile_pattern, source_of
from bot.rules.policy import Policy
from bot.rules.rule import Role, Rule, Weight
from bot.rules.ruleset import applies, builtin_of

ERROR_MARKER = b"##[error]"

_KINDS = ("task", "process", "rank")
_KIND = re.compile(rf"\(\?P<({'|'.join(_KINDS)})>")
_LABEL_CAPTURE = re.compile(_KIND.pattern + r"[^()]*\)")
_RANK = re.compile(rb"\nrank (\d{1,9})$")
_MOST_LABELS = 256
_LINES_SAMPLED = 24
_LONGEST_OWN = 1024
_LINES_PER_CHARGE = 16

Peeled = tuple[list[bytes], list[bytes]]


class Prefixes:
    """The prefixes of one log. Doubtful ones count only if the sample bears them out."""

    def __init__(
        self,
        sample: bytes = b"",
        policy: Policy = Policy(),  # noqa: B008
        request: Request = Request(),  # noqa: B008
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        rules = builtin_of(Role.PREFIX, policy.disable)
        stamps = _believed_stamps([rule for rule in rules if not _kind_of(rule)], sample)
        labels = _believed_labels([rule for rule in rules if _kind_of(rule)], stamps, sample)
        self._builtin = _builtin_prefixes(stamps, labels)
        own = [rule for rule in policy.rules if rule.role is Role.PREFIX and applies(rule, request.job, request.branch)]
        self._own = OwnPrefixes(own, Budget(request.rule_seconds)) if own else None
        self._on_change = on_change

    def peel(self, block: bytes) -> Peeled:
        """The block's lines, and for each the name of the rank or task that printed it, or nothing."""
        if self._own is None:
            return self._builtin.peel(block)
        try:
            return self._peel_with(self._own, block)
        except (OutOfTime, PatternError):  # The log will be read again, without the repository's rules.
            self.drop_own()
            raise

    def drop_own(self) -> None:
        if self._own:
            self._own = None
            self._on_change()

    def is_flagged(self, line: bytes) -> bool:
        """Whether the CI system marked the line as an error."""
        [peeled], _ = self.peel(line + b"\n")
        return ERROR_MARKER in line.rstrip().removesuffix(peeled)

    def _peel_with(self, own: "OwnPrefixes", block: bytes) -> Peeled:
        """A repository's prefix may start the line, or stand after the built-in ones. More of those may follow it."""
        lines, streams = block.split(b"\n")[:-1], [b""] * block.count(b"\n")
        waiting = list(range(len(lines)))
        for _ in range(2):
            found = dict(zip(waiting, own.find([lines[i] for i in waiting]), strict=True))
            for i, prefix in found.items():
                if prefix:
                    lines[i], streams[i] = lines[i][prefix[0] :], _within(streams[i], prefix[1])
            rests, names = self._builtin.peel(b"".join(lines[i] + b"\n" for i in waiting))
            changed = [i for i, rest in zip(waiting, rests, strict=True) if not found[i] and rest != lines[i]]
            for i, rest, name in zip(waiting, rests, names, strict=True):
                lines[i], streams[i] = rest, _within(streams[i], name)
            waiting = changed
        return lines, streams


class OwnPrefixes:
    """A repository's, which RE2 searches one line at a time, within a budget."""

    def __init__(self, rules: Sequence[Rule], budget: Budget) -> None:
        self._rules = rules
        self._budget = budget

    def find(self, lines: Sequence[bytes]) -> list[tuple[int, bytes] | None]:
        """For each line, the length of its prefix and the stream that it names."""
        found: list[tuple[int, bytes] | None] = [None] * len(lines)
        for rule in self._rules:
            with self._budget:
                pattern = compile_pattern(f"^(?P<whole_prefix>{source_of(rule)})(?:{rule.followed_by or ''})")
            for start in range(0, len(lines), _LINES_PER_CHARGE):
                with self._budget:
                    for i, line in enumerate(lines[start : start + _LINES_PER_CHARGE], start):
                        captures = None if found[i] else pattern.captures(line[:_LONGEST_OWN])
                        if captures and "whole_prefix" in captures and not self._is_excepted(rule, line):
                            name = _name((kind, captures[kind].encode()) for kind in _KINDS if kind in captures)
                            found[i] = len(captures["whole_prefix"].encode()), name
        return found

    def _is_excepted(self, rule: Rule, line: bytes) -> bool:
        for source in rule.unless:
            with self._budget:
                if compile_pattern(source).finds(line[:_LONGEST_OWN]):
                    return True
        return False


class _BuiltinPrefixes:
    def __init__(self, stamps: tuple[Rule, ...], labels: tuple[Rule, ...]) -> None:
        self._labels = labels
        source = rb"\n%b(?:##\[error\])?+(%b{0,3}+)" % (_source_of_stamps(stamps), any_of(labels))
        self._prefix = re.compile(source, re.MULTILINE)
        starts = "|".join(f"(?:{source_of(rule).removeprefix('^')})" for rule in (*stamps, *labels))
        self._any_prefix = rf"(?m)\n(?:##\[error\]|{starts})"
        self._stream_name = functools.lru_cache(maxsize=4096)(self._name_of)

    def peel(self, block: bytes) -> Peeled:
        block = b"\n" + block
        if not compile_pattern(self._any_prefix).finds(block):  # RE2 sees this in a fraction of the time.
            lines = list(map(bytes.rstrip, block.split(b"\n")[1:-1]))
            return lines, [b""] * len(lines)
        pieces = self._prefix.split(block)
        lines, labels = list(map(bytes.rstrip, pieces[2:-2:2])), pieces[1:-2:2]
        if not any(labels):
            return lines, labels
        distinct = set(labels)
        names = map(self._stream_name, map(tuple, map(self._label.findall, distinct)))
        return lines, list(map(dict(zip(distinct, names, strict=True)).__getitem__, labels))

    def strip(self, block: bytes) -> bytes:
        """The block with a line break, and no prefix, before each line."""
        return self._prefix.sub(b"\n", b"\n" + block)

    @functools.cached_property
    def _label(self) -> re.Pattern[bytes]:
        return re.compile(_capturing(self._labels) + b"|(?!)()")  # With a lone group, `findall` gives no tuples.

    def _name_of(self, labels: tuple[tuple[bytes, ...], ...]) -> bytes:
        captures = (pair for groups in labels for pair in zip(self._labels, groups, strict=False))
        return _name((_kind_of(rule), value) for rule, value in captures if value)


_builtin_prefixes = functools.lru_cache(maxsize=8)(_BuiltinPrefixes)


@functools.lru_cache(maxsize=4096)
def rank_of(stream: bytes) -> int | None:
    rank = _RANK.search(stream)
    return int(rank[1]) if rank else None


@functools.lru_cache(maxsize=4096)
def is_task(stream: bytes) -> bool:
    """Tasks that share a log each run their own tests. Ranks and processes all run the same one."""
    return b"\ntask " in stream and rank_of(stream) is None


def _name(labels: Iterable[tuple[str, bytes]]) -> bytes:
    """A stream's name has a line for each label, outermost first."""
    name = b""
    for kind, value in labels:
        name += b"\n%b %b" % (kind.encode(), value)
        if kind == "rank":  # Whatever a rank prints is that rank's.
            break
    return name


def _within(outer: bytes, inner: bytes) -> bytes:
    return outer if b"\nrank " in outer else outer + inner


def _kind_of(rule: Rule) -> str:
    kind = _KIND.search(source_of(rule))
    return kind[1] if kind else ""


def _capturing(labels: Iterable[Rule]) -> bytes:
    """Any of these, with one group for each."""
    return "|".join(_KIND.sub("(", source_of(rule).removeprefix("^")) for rule in labels).encode()


def _believed_stamps(rules: Sequence[Rule], sample: bytes) -> tuple[Rule, ...]:
    """A hint is believed when it starts a third of the lines."""
    lines = sample.split(b"\n")[:-1]
    tried = [line for line in lines[:: len(lines) // _LINES_SAMPLED + 1] if line]

    def is_believed(hint: Rule) -> bool:
        pattern = compile_pattern(f"(?:{source_of(hint)})(?:{hint.followed_by or ''})")
        return 3 * sum(map(pattern.finds, tried)) > len(tried)

    return tuple(rule for rule in rules if rule.weight is not Weight.HINT or is_believed(rule))


def _source_of_stamps(rules: Sequence[Rule]) -> bytes:
    hints = [rule for rule in rules if rule.weight is Weight.HINT]
    sure = any_of(rule for rule in rules if rule.weight is not Weight.HINT)
    # Each of the sure ones starts with a digit or a bracket, which most lines can be seen not to.
    return rb"%b(?:(?=[\d\[])%b){0,3}+" % (b"%b?+" % any_of(hints) if hints else b"", sure)


def _believed_labels(rules: Sequence[Rule], stamps: tuple[Rule, ...], sample: bytes) -> tuple[Rule, ...]:
    """The sure rules, and the others narrowed to the labels that this log has."""
    hints = [rule for rule in rules if rule.weight is Weight.HINT]
    sure = tuple(rule for rule in rules if rule.weight is not Weight.HINT and not rule.preceded_by)
    bare = _builtin_prefixes(stamps, sure).strip(sample)
    narrowed = [*_repeated(hints, bare), *_announced(rules, sample)]
    return (*sure, *(_only(rule, labels) for rule, labels in narrowed if labels))


def _repeated(hints: Sequence[Rule], sample: bytes) -> Iterator[tuple[Rule, list[bytes]]]:
    """A label is believed when it starts line after line, which a listing's line number never does."""
    found = re.finditer(rb"\n(?:%b)" % _capturing(hints), sample) if hints else ()
    counts = Counter((match.lastindex, match[match.lastindex or 0]) for match in found)
    if counts.total() >= max(6, 4 * len(counts)):
        commonest = [key for key, _ in counts.most_common(_MOST_LABELS)]
        for index, rule in enumerate(hints, 1):
            yield rule, [label for group, label in commonest if group == index]


def _announced(rules: Sequence[Rule], sample: bytes) -> Iterator[tuple[Rule, list[bytes]]]:
    for rule in rules:
        if rule.preceded_by:
            yield rule, re.findall(rule.preceded_by.encode(), sample)[:_MOST_LABELS]


def _only(rule: Rule, labels: Iterable[bytes]) -> Rule:
    choices = "|".join(re.escape(label.decode()) for label in sorted(set(labels)))
    match = _LABEL_CAPTURE.sub(lambda capture: f"(?P<{capture[1]}>{choices})", source_of(rule))
    return dataclasses.replace(rule, match=match)
