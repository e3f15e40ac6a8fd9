"""Parts the jobs in the output of `gh run view --log` and `--log-failed`, where each line names its job and step."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from bot.diagnosis.log.clean import clean

_BLOCK = 1 << 20
_LINES_SAMPLED = 20
_LONGEST_LABEL = 600
_LABEL = re.compile(rb"(?!\d{4}-\d\d-|\[\d)(\S.*?[ \t])\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z")
# A terminal, or a paste, turns the tabs into spaces.
_AFTER_JOB = (rb"\t", rb" +(?:UNKNOWN STEP|Set up job) *$", rb"  ")

Spans = list[tuple[int, int]]


def jobs_in(file: BinaryIO) -> dict[str, Spans]:
    """Where each job's lines lie in the file. Empty, if `gh` did not write it."""
    file.seek(0)
    first_lines = file.read(_LINES_SAMPLED * _LONGEST_LABEL).split(b"\n")[:_LINES_SAMPLED]
    if 3 * sum(1 for line in first_lines if _label_of(line)) <= len(first_lines):
        return {}
    starts: list[tuple[bytes, int]] = []
    for label, position in _labels(file):
        job = _job_of(label, previous=starts[-1][0] if starts else None)
        if not starts or job != starts[-1][0]:
            starts.append((job, position if starts else 0))
    ends = [*(position for _, position in starts[1:]), file.seek(0, 2)]
    jobs: dict[str, Spans] = {}
    for (job, start), end in zip(starts, ends, strict=False):
        jobs.setdefault(job.decode(errors="replace"), []).append((start, end))
    return jobs


def read_spans(file: BinaryIO, spans: Spans) -> Iterator[bytes]:
    for start, end in spans:
        for position in range(start, end, _BLOCK):
            file.seek(position)
            yield file.read(min(_BLOCK, end - position))


def _labels(file: BinaryIO) -> Iterator[tuple[bytes, int]]:
    """Each change of job or step, and where it is."""
    file.seek(0)
    current, position, at_start = b"\n\n", 0, True
    while line := file.readline(_BLOCK):
        is_same = line.startswith(current) and line[len(current) + 4 : len(current) + 5] == b"-"
        if at_start and not is_same and (label := _label_of(line)):
            current = label
            yield label, position
        position, at_start = position + len(line), line.endswith(b"\n")


def _label_of(line: bytes) -> bytes | None:
    label = _LABEL.match(clean(line[:_LONGEST_LABEL].partition(b"\r")[0]))
    return label[1] if label else None


def _job_of(label: bytes, previous: bytes | None) -> bytes:
    """Where nothing shows the end of the job's name, a step that does not go on with the last job stands alone."""
    for separator in _AFTER_JOB:
        if found := re.search(separator, label.rstrip(b" ")):
            return label[: found.start()]
    return previous if previous and label.startswith(previous + b" ") else label.rstrip()
