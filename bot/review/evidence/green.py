"""Finds what a failed build does when all goes well: the jobs and steps that it runs, and each job's log."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.ci.checks import Check, State
from bot.diagnosis import Diagnosis
from bot.review.logs import LogReader
from bot.rules.terms import CLEAN_UP_NAME, DEPLOY_NAME
from bot.verdicts.skipped import Skipped, usually_run

_MOST_BUILDS = 3  # Each costs a list of jobs. One alone may have skipped a job for its paths.


@dataclass
class GreenBuilds:
    reader: LogReader
    checks: Sequence[Check]
    """Of the build that failed."""
    _builds: list[Check] | None = None
    _jobs: dict[str, list[Check]] = field(default_factory=dict)

    async def usually_run(self, ours: Skipped) -> list[str]:
        """The names of those of the skipped jobs and steps that a green build ran."""
        if not usually_run(ours):
            return []
        green: list[Skipped] = []
        builds = await self._newest()
        for build in builds:
            green.append(skipped_in(await self._jobs_of(build), State.PASSED))
            if usually_run(ours, green) == usually_run(ours):
                break
        names = usually_run(ours, green)
        if builds and self._has_our_event(builds[0]):
            return names
        # A branch's own run cannot show that a job never runs for pull requests, so the name has to.
        return [name for name in names if not DEPLOY_NAME.search(name)]

    async def log_of(self, check: Check, job: str) -> Diagnosis | None:
        for build in await self._newest():
            for each in await self._jobs_of(build):
                if each.name == check.name and each.state is State.PASSED:
                    reading = (await self.reader.read(each)).get(job)
                    return reading.diagnosis if reading and not reading.problem else None
        return None

    async def _newest(self) -> list[Check]:
        """Those of the same event if there are any, and of the same branch first."""
        if self._builds is None:
            ours = self.checks[0]
            recent = await self.reader.context.providers.of(ours).recent_results(self.reader.repo, ours)
            passed = [build for build in recent if build.state is State.PASSED and build.run]
            passed.sort(key=lambda build: _branch(build) != _branch(ours))
            of_a_branch = [build for build in passed if build.run and build.run.is_of_a_branch]
            self._builds = (list(filter(self._has_our_event, passed)) or of_a_branch)[:_MOST_BUILDS]
        return self._builds

    def _has_our_event(self, build: Check) -> bool:
        """A push to the default branch is not like a push to a pull request's."""
        ours, theirs = self.checks[0].run, build.run
        if not (ours and theirs) or ours.event != theirs.event:
            return False
        trunk = self.reader.branch
        return not theirs.is_of_a_branch or (theirs.head_branch == trunk) == (ours.head_branch == trunk)

    async def _jobs_of(self, build: Check) -> list[Check]:
        if build.key not in self._jobs:
            self._jobs[build.key] = await self.reader.context.providers.of(build).jobs_of(self.reader.repo, build)
        return self._jobs[build.key]


def skipped_in(checks: Sequence[Check], state: State) -> Skipped:
    """The jobs that never started, and the steps of those that ended in this state."""
    return Skipped(
        jobs=_checking([check.name for check in checks if check.never_started]),
        steps={check.name: _checking(check.skipped_steps or ()) for check in checks if check.state is state},
    )


def _checking(names: Sequence[str]) -> list[str]:
    return [name for name in names if not CLEAN_UP_NAME.search(name)]


def _branch(build: Check) -> str | None:
    return build.run.head_branch if build.run else None
