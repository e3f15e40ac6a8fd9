"""A line that a job also prints when it passes is not why it failed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.diagnosis.compared import ComparedLine, LineKind
from bot.diagnosis.rank.steps import PIPE_WARNING
from bot.diagnosis.result import Cause, Diagnosis, Match

_Successors = Mapping[str, Cause | None]
"""By the fingerprint of each cause that gives way, what takes its place."""


def prefer_unusual(diagnosis: Diagnosis, passed: Diagnosis) -> Diagnosis:
    """The diagnosis with a runner-up for each cause that the job printed in `passed` too, unless it is all there is."""
    ordinary = passed.compared.ordinary if passed.compared else frozenset()
    last_words = {wording for step in passed.work for wording in step.last_words}
    successors: dict[str, Cause | None] = {}
    for cause in diagnosis.causes:
        if cause.shape not in ordinary:
            continue
        is_explained = any(each.basis.is_sure and each.shape not in ordinary for each in diagnosis.causes)
        unusual = (each for each in cause.runners_up if each.shape not in ordinary and each.last_word not in last_words)
        runner_up = next((each for each in unusual if not (is_explained and each.last_word)), None)
        if runner_up or is_explained or PIPE_WARNING.format(line=cause.line) in diagnosis.warnings:
            successors[cause.fingerprint] = runner_up
    return _with_successors(diagnosis, successors) if successors else diagnosis


def _with_successors(diagnosis: Diagnosis, successors: _Successors) -> Diagnosis:
    causes = {each.fingerprint: successors.get(each.fingerprint, each) for each in diagnosis.causes}
    lost = [each for each in diagnosis.causes if each.fingerprint in successors]
    steps = []
    for step in diagnosis.steps:
        left = filter(None, map(causes.get, step.causes))
        steps.append(replace(step, causes=tuple(each.fingerprint for each in left)))
    compared = diagnosis.compared
    if compared:
        compared = replace(compared, lines=tuple(_reassigned(compared.lines, successors)))
    outdated = {PIPE_WARNING.format(line=each.line) for each in lost}
    return replace(
        diagnosis,
        causes=tuple({each.fingerprint: each for each in causes.values() if each}.values()),
        steps=tuple(steps),
        compared=compared,
        warnings=tuple(each for each in diagnosis.warnings if each not in outdated),
        matches=tuple(_outcome(each, lost, successors) for each in diagnosis.matches),
    )


def _reassigned(lines: tuple[ComparedLine, ...], successors: _Successors) -> Iterator[ComparedLine]:
    named = {each.line: each.fingerprint for each in successors.values() if each}
    for line in lines:
        if line.line in named:
            yield line._replace(kind=LineKind.ERROR, cause=named[line.line])
        elif line.cause not in successors:
            yield line
        elif line.kind is not LineKind.DETAIL:
            yield line._replace(cause="")


def _outcome(match: Match, lost: list[Cause], successors: _Successors) -> Match:
    place = (match.rule, match.line.number)
    if any(place == (each.rule, each.line) for each in lost):
        return replace(match, won=False, outcome="the job also prints it when it passes")
    if any(place == (each.rule, each.line) for each in successors.values() if each):
        return replace(match, won=True, outcome="it takes the place of a line that the job always prints")
    return match
