"""The check runs and statuses that CIs have posted on a commit, each once."""

from collections.abc import Iterable, Sequence

from bot.ci.checks import Check, State, shown, state_of
from bot.ci.subject import Subject
from bot.github.models import CheckRun, CheckSuite, Status
from bot.github.repo import Repo


async def posted_checks(repo: Repo, subject: Subject, suites: Sequence[CheckSuite]) -> list[Check]:
    """Going by way of the suites saves paging through one check run for each Actions job."""
    used = [suite for suite in suites if not suite.from_actions and suite.latest_check_runs_count != 0]
    checks = newest_checks([check for suite in used for check in await repo.suite_check_runs(suite.id)])
    # Some CIs report a build both ways.
    told = {(_build(check), check.state) for check in checks if check.build_url}
    told |= {(check.name, check.state) for check in checks}
    commits = filter(None, [subject.sha, subject.merge_sha])
    by_context = {status.context.lower(): status for sha in commits for status in await repo.statuses(sha)}
    statuses = map(_of_status, by_context.values())
    return [*checks, *(each for each in statuses if not told & {(_build(each), each.state), (each.name, each.state)})]


def newest_checks(check_runs: Iterable[CheckRun]) -> list[Check]:
    checks = map(_of_check_run, sorted(check_runs, key=lambda check: check.id))
    return list({(check.ci, check.name): check for check in checks}.values())


def _of_check_run(check: CheckRun) -> Check:
    state = state_of(check.conclusion if check.status == "completed" else None)
    return Check(
        name=shown(check.name),
        # A run that requires action awaits approval. A check that does, such as a sign-off, has failed.
        state=State.FAILED if state is State.AWAITING_APPROVAL else state,
        key=f"check {check.id} {check.completed_at}",
        ci=f"app {check.app.slug if check.app else ''}",
        origin=check,
        url=check.html_url or check.details_url,
        build_url=check.details_url,
        started_at=check.started_at,
        ended_at=check.completed_at,
        timed_out="The check ran out of time." if check.conclusion == "timed_out" else None,
    )


def _of_status(status: Status) -> Check:
    return Check(
        name=shown(status.context),
        state=state_of(status.state),
        key=f"status {status.id}",
        ci="status",
        origin=status,
        url=status.target_url,
        build_url=status.target_url,
        ended_at=status.updated_at,
    )


def _build(check: Check) -> str:
    return (check.build_url or "").removesuffix("display/redirect").rstrip("/")
