"""Reads what the failed jobs did on the base."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.ci.checks import Check, FailedCheck, State
from bot.ci.concurrency import gather_or_cancel
from bot.ci.provider import BaseCheck, Lookup, Provider, skipped_the_step
from bot.ci.stacks import is_of_ghstack
from bot.diagnosis import Diagnosis
from bot.review.history import Observer
from bot.verdicts.base import BaseJob
from bot.verdicts.change import Change

_MOST_SHARD_LOGS = 30


async def base_jobs(
    lookup: Lookup, provider: Provider, observer: Observer, failed: Sequence[FailedCheck], change: Change | None
) -> list[BaseJob]:
    """`failed` are of one run or build."""
    merges = filter(None, (job.diagnosis.merge for job, _ in failed))
    tested_base = next((merge.base for merge in merges if merge.head == lookup.subject.sha), None)
    lookup = replace(lookup, tested_base=tested_base)
    names = {check.name: check for _, check in failed}
    on_base = await provider.base_checks(lookup, [check for _, check in failed])
    if ahead := [each for each in on_base if each.check.name in names and await _is_ahead(each, lookup, observer)]:
        ours = [names[each.check.name] for each in ahead]
        on_trunk = await provider.base_checks(replace(lookup, past_the_parent=True), ours)
        on_base = [_for_a_child(each, on_trunk) if each in ahead else each for each in on_base]
    shards = [each for each in on_base if each.check.name not in names and each.check.state is State.FAILED]
    own = [each for each in on_base if each.check.name in names and _is_worth_reading(each.check, provider)]
    to_read = [*own, *shards[:_MOST_SHARD_LOGS]]
    await observer.learn_from_tries(
        [each.check for each in to_read], lookup.subject.at(to_read[0].sha) if to_read else lookup.subject
    )
    read = await gather_or_cancel(_read(each, names, lookup, observer, change) for each in to_read)
    unread = (each for each in on_base if each not in to_read and each.check.state in (State.PASSED, State.RUNNING))
    return [
        *(job for jobs in read for job in jobs),
        # A build that has passed, or is running, has so in each of its stages.
        *(
            _base_job(each, name, names)
            for each in unread
            for name in {job.name for job, check in failed if check.name == each.check.name} or {each.check.name}
        ),
    ]


async def _is_ahead(base: BaseCheck, lookup: Lookup, observer: Observer) -> bool:
    """Whether a stack's parent passed in a merge with commits that the child's run lacks."""
    check, pull = base.check, lookup.subject.pull
    is_the_parents = base.stand_in is not None and base.stand_in.relation == "the parent"
    if not (is_the_parents and check.state is State.PASSED and pull) or pull.stack or is_of_ghstack(pull):
        return False
    readings = await observer.read_as_witness(check, lookup.subject.at(base.sha))
    merged = next((each.diagnosis.merge.base for each in readings.values() if each.diagnosis.merge), None)
    return merged is not None and (await lookup.repo.merge_base(merged, base.sha)).sha != merged


def _for_a_child(parent: BaseCheck, on_trunk: Sequence[BaseCheck]) -> BaseCheck:
    """The trunk's job where the stack left it, if it was mended since. The parent's stands if no fix was merged in."""
    trunk = next((each for each in on_trunk if each.check.name == parent.check.name and each.stand_in), None)
    if trunk and trunk.fixed_url:
        return trunk
    links = parent.check.run.pull_requests if parent.check.run else ()
    branch = trunk.stand_in.name if trunk and trunk.stand_in and trunk.check.state.has_result else None
    if branch and all(link.base.ref == branch for link in links):
        return parent
    return replace(parent, earlier=True)


def _is_worth_reading(check: Check, provider: Provider) -> bool:
    """A job that passed shows which lines are usual, and which tests needed a retry."""
    return check.state is State.FAILED or (check.state is State.PASSED and provider.has_log(check))


async def _read(
    base: BaseCheck, ours: Mapping[str, Check], lookup: Lookup, observer: Observer, change: Change | None
) -> list[BaseJob]:
    readings = await observer.read_as_witness(base.check, lookup.subject.at(base.sha), change)
    return [_base_job(base, name, ours, None if each.problem else each.diagnosis) for name, each in readings.items()]


def _base_job(base: BaseCheck, name: str, ours: Mapping[str, Check], diagnosis: Diagnosis | None = None) -> BaseJob:
    own, ended = ours.get(base.check.name), base.check.ended_at
    return BaseJob(
        name=name,
        url=base.check.url,
        passed=base.check.state is State.PASSED,
        running=base.check.state is State.RUNNING,
        diagnosis=diagnosis or Diagnosis(),
        fixed_url=base.fixed_url,
        red_since=base.red_since,
        earlier=base.earlier,
        of_a_pull=base.check.run is not None and base.check.run.event == "pull_request",
        stand_in=base.stand_in,
        age=own.ended - ended if own and ended else None,
        skipped_the_step=own is not None and skipped_the_step(base.check, own),
    )
