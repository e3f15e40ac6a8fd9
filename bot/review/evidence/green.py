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

    async def log_of(self, check: Check, job: str, *, of_any_branch: bool) -> Diagnosis | None:
        """The base branch's comes first, since another pull request's has the tests that it adds."""
        builds = [build for build in await self._passed() if _is_of(build, self.reader.branch)][:1]
        if of_any_branch:
            builds += await self._newest()
        for build in builds:
            for each in await self._jobs_of(build):
                if each.name == check.name and each.state is State.PASSED:
                    reading = (await self.reader.read(each)).get(job)
                    return reading.diagnosis if reading and not reading.problem else None
        return None

    async def _newest(self) -> list[Check]:
        """Those of the same event if there are any, and of the same branch first."""
        passed = sorted(await self._passed(), key=lambda build: _branch(build) != _branch(self.checks[0]))
        like_ours = list(filter(self._has_our_event, passed))
        return (like_ours or [build for build in passed if _is_of(build, self.reader.branch)])[:_MOST_BUILDS]

    async def _passed(self) -> list[Check]:
        if self._builds is None:
            ours = self.checks[0]
            recent = await self.reader.context.providers.of(ours).recent_results(self.reader.repo, ours)
            self._builds = [build for build in recent if build.state is State.PASSED]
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


def _is_of(build: Check, branch: str | None) -> bool:
    return build.run is not None and build.run.is_on(branch)


def _branch(build: Check) -> str | None:
    return build.run.head_branch if build.run else None
