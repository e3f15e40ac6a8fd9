"""What CI systems and launchers put before a program's own lines: timestamps, ranks and the names of tasks."""

import functools
import re
from collections import Counter

ERROR_MARKER = b"##[error]"

_ISO_TIME = rb"\d{4}-\d\d-\d\dT[\d:.]{8,20}+Z"
# The last two forms are Jenkins's, gulp's and AppVeyor's.
_TIMESTAMP = rb"%b ?|\[%b\] ?|\[\d\d:\d\d:\d\d(?:\.\d+)?\] |\d\d:\d\d:\d\d(?:  (?! )| (?=\[|\+ ))" % ((_ISO_TIME,) * 2)
_MAVEN_TIME = rb"(?:\d{4}-\d\d-\d\d[ T])?(?:\d\d:\d\d:\d\d[.,:]\d{3}|\d{3,8}) (?=\[(?:INFO|WARNING|ERROR)\])"
_MAVEN_THREAD = rb"\[(?:main|builder-\d+|BuilderThread \d+)\] (?=\[(?:INFO|WARNING|ERROR)\])"
# `gh run view --log` starts each line with its job and step.
_JOB_AND_STEP = rb"[^\t\n]{1,250}+\t[^\t\n]{1,250}+\t(?=%b)" % _ISO_TIME
_TASK = rb"(?:build|test|lint|typecheck|type-check|check|e2e|format|compile|postinstall|install|prepare)[\w:-]{0,30}?"
_STREAMS = (
    rb"\[(?:rank|default)\d+\]: ?(?:[IWEF]\d{4} [\d:.]+ +\d+ [^ \]\n]+\] ?)?",  # torchrun
    rb"[IWEF]\d{4} [\d:.]+ +\d+ [^ \]\n]+\.py:\d+\] ?",  # PyTorch's logger, which names the process
    rb"\[\d+,\d+\]<std(?:out|err)>: ?",  # mpirun --tag-output
    rb"#\d+ \d+\.\d+(?: |(?=\n))",  # BuildKit
    rb"[a-z][\w.-]{2,60}+(?:(?<=[_-]\d)|(?<=[_-]\d\d)) ++\| ?",  # docker compose
    rb" {0,10}+\[(?:junit|javac|java|exec|testng|junitlauncher|apply)\] ?",  # Ant
    rb"[@a-z][\w@./-]{0,80}+[: ]" + _TASK + rb":(?: |(?=\n))",  # turbo, pnpm --recursive
)
# `srun --label`, `ctest -V`, `mpiexec -l`, concurrently and nx print these, but so do source listings.
_DOUBTFUL = re.compile(rb"\n(?:%b)?( {0,3}\d{1,4}: |\[\d{1,4}\] |@[\w.-]+/[\w.-]+: )" % _TIMESTAMP)
_NX_PROJECT = re.compile(rb"> nx run ([\w@/.-]{1,80}:)")
_RANK = re.compile(rb"\[(?:rank|default)(\d+)\]|\[\d+,(\d+)\]|^ *(\d+): ")
_VARYING = re.compile(rb"(?<=\]:).*|(?<=\d) \d+\.\d+(?: |$)|<std...>.*|^[IWEF]\d{4} \S+ | \S+\.py:.*")


@functools.lru_cache(maxsize=8)
def _pattern(labels: frozenset[bytes], from_gh: bool) -> re.Pattern[bytes]:
    streams = b"|".join([*_STREAMS, *(re.escape(label[:-1]) + rb"(?: |(?=\n))" for label in labels)])
    job = rb"(?:%b)?+" % _JOB_AND_STEP if from_gh else b""
    stamps = rb"(?:(?=[\d\[])(?:%b|%b|%b)){0,3}+" % (_TIMESTAMP, _MAVEN_TIME, _MAVEN_THREAD)
    return re.compile(rb"\n%b%b(?:##\[error\])?+((?:%b){0,3}+)" % (job, stamps, streams))


class Prefixes:
    def __init__(self, sample: bytes = b"") -> None:
        self._prefix = _pattern(_labels_in(sample), from_gh=re.search(rb"\t" + _ISO_TIME, sample) is not None)

    def peel(self, block: bytes) -> tuple[list[bytes], list[bytes]]:
        """The block's lines, and for each the name of the rank or task that printed it, or nothing."""
        pieces = self._prefix.split(b"\n" + block)
        return list(map(bytes.rstrip, pieces[2:-2:2])), list(map(_stream_name, pieces[1:-2:2]))

    def is_flagged(self, line: bytes) -> bool:
        """Whether the CI system marked the line as an error."""
        prefix = self._prefix.match(b"\n" + line + b"\n")
        return prefix is not None and ERROR_MARKER in prefix[0]


@functools.lru_cache(maxsize=4096)
def _stream_name(prefix: bytes) -> bytes:
    return _VARYING.sub(b"", prefix).rstrip()


@functools.lru_cache(maxsize=4096)
def rank_of(stream: bytes) -> int | None:
    rank = _RANK.search(stream + b" ")
    return int(rank[rank.lastindex or 0]) if rank else None


@functools.lru_cache(maxsize=4096)
def is_task(stream: bytes) -> bool:
    """Tasks that share a log each run their own tests. Ranks and processes all run the same one."""
    return bool(stream) and not stream.strip().isdigit() and rank_of(stream) is None


def _labels_in(sample: bytes) -> frozenset[bytes]:
    """A label is believed when it starts line after line, which a listing's line number never does."""
    labels = _DOUBTFUL.findall(b"\n" + sample)
    counts = Counter(labels)
    believed = [label for label, _ in counts.most_common(256)] if len(labels) >= max(6, 4 * len(counts)) else []
    return frozenset([*believed, *(project + b" " for project in _NX_PROJECT.findall(sample)[:256])])
