"""Reads what the failed jobs did on the base."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ci.checks import Check, FailedCheck, State
from bot.ci.concurrency import gather_or_cancel
from bot.ci.provider import Lookup, Provider, Witness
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
    witnesses = await provider.witnesses(replace(lookup, tested_base=tested_base), [check for _, check in failed])
    names = {check.name for _, check in failed}
    shards = [each for each in witnesses if each.check.name not in names and each.check.state is State.FAILED]
    own = [each for each in witnesses if each.check.name in names and _is_worth_reading(each.check, provider)]
    to_read = [*own, *shards[:_MOST_SHARD_LOGS]]
    await observer.learn_from_tries(
        [each.check for each in to_read], lookup.subject.at(to_read[0].sha) if to_read else lookup.subject
    )
    read = await gather_or_cancel(_read(each, lookup, observer, change) for each in to_read)
    unread = (each for each in witnesses if each not in to_read and each.check.state in (State.PASSED, State.RUNNING))
    return [
        *(job for jobs in read for job in jobs),
        # A build that has passed, or is running, has so in each of its stages.
        *(
            _base_job(each, name)
            for each in unread
            for name in {job.name for job, check in failed if check.name == each.check.name} or {each.check.name}
        ),
    ]


def _is_worth_reading(check: Check, provider: Provider) -> bool:
    """A job that passed shows which lines are usual, and which tests needed a retry."""
    return check.state is State.FAILED or (check.state is State.PASSED and provider.has_log(check))


async def _read(witness: Witness, lookup: Lookup, observer: Observer, change: Change | None) -> list[BaseJob]:
    readings = await observer.read_as_witness(witness.check, lookup.subject.at(witness.sha), change)
    return [_base_job(witness, name, None if each.problem else each.diagnosis) for name, each in readings.items()]


def _base_job(witness: Witness, name: str, diagnosis: Diagnosis | None = None) -> BaseJob:
    return BaseJob(
        name=name,
        url=witness.check.url,
        passed=witness.check.state is State.PASSED,
        running=witness.check.state is State.RUNNING,
        diagnosis=diagnosis or Diagnosis(),
        fixed_url=witness.fixed_url,
        red_since=witness.red_since,
        earlier=witness.earlier,
        of_a_pull=witness.check.run is not None and witness.check.run.event == "pull_request",
        stand_in=witness.stand_in,
    )
