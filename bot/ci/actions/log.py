"""Reads one job: its log, or else its annotations."""

from dataclasses import replace
from typing import BinaryIO

from bot.ci.actions.scripts import failed_script
from bot.ci.actions.steps import asking_for, failed_steps, with_steps
from bot.ci.check_text import annotations_as_log
from bot.ci.checks import State
from bot.ci.log_fetch import LogFetch
from bot.diagnosis.result import Basis
from bot.github.download import Download, Progress
from bot.github.errors import LogUnavailable
from bot.github.models import Job
from bot.verdicts.job import Reading

_START_BYTES = 1 << 18


async def read_job(fetch: LogFetch, job: Job) -> Reading:
    start = b""

    async def download(file: BinaryIO, /, *, limit: int, progress: Progress | None) -> Download:
        nonlocal start
        got = await _download(fetch, job, file, limit, progress)
        start = file.read(_START_BYTES)
        file.seek(0)
        return got

    steps = failed_steps(job)
    fetch.request = asking_for(steps, job, fetch.request)
    reading = with_steps(await fetch.download(download), steps)
    if merge := reading.diagnosis.merge:
        reading = replace(reading, checked_out=merge.sha)
    if 0 < len(start) < _START_BYTES and start.count(b"]Process completed with exit code") <= 1:
        reading = replace(reading, fails_once=True, script=failed_script(start))
    # A runner that dies fails no step, and leaves only an annotation.
    if fetch.check.state is State.FAILED and not fetch.check.timed_out and not (steps and reading.diagnosis.causes):
        said = await fetch.diagnose_text(annotations_as_log(await fetch.annotations(job.check_run_id)))
        # "Exit code 1" would only hide that the log is missing.
        if causes := tuple(cause for cause in said.causes if cause.basis is not Basis.WRAPPER):
            return reading.with_causes((*causes, *reading.diagnosis.causes))
    return reading


async def _download(fetch: LogFetch, job: Job, file: BinaryIO, limit: int, progress: Progress | None) -> Download:
    repo, run = fetch.repo, fetch.check.run
    try:
        return await repo.download_log(job.id, file, limit=limit, progress=progress)
    except LogUnavailable:
        if not (run and run.run_started_at and job.started_at and job.started_at < run.run_started_at):
            raise
        # A partial re-run has copied the job under a new id, which may have no log.
        twins = [
            each.id
            for each in await repo.all_jobs(run.id)
            if (each.name, each.started_at) == (job.name, job.started_at)
        ]
        if min(twins, default=job.id) == job.id:
            raise
        return await repo.download_log(min(twins), file, limit=limit, progress=progress)
