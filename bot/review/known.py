"""A `known` rule excuses a failure only while its issue is open."""

import re
from collections.abc import Iterable

from bot.ci.subject import Subject
from bot.github.errors import Denied
from bot.github.repo import Repo
from bot.report.model import FailedJob
from bot.review.best_effort import BestEffort
from bot.rules.rule import Rule
from bot.verdicts.judge import known_as

_ISSUE = re.compile(r"(?P<site>https?://[^/]+)/(?P<repository>[\w.-]+/[\w.-]+)/(?:issues|pull)/(?P<number>[0-9]+)\b.*")


async def lapsed_issues(
    repo: Repo, subject: Subject, jobs: Iterable[FailedJob], known_tests: tuple[Rule, ...], attempt: BestEffort
) -> set[str]:
    causes = ((job, cause) for job in jobs for cause in job.diagnosis.causes)
    claims = (known_as(job, cause, test, known_tests) for job, cause in causes for test in cause.tests or ("",))
    urls = {known.issue for known in claims if known and known.issue}
    return {url for url in urls if not await attempt("a known issue", _may_be_open(repo, subject, url))}


async def _may_be_open(repo: Repo, subject: Subject, url: str) -> bool:
    """An issue on another tracker, or one that whyred may not see, is taken at the rule's word."""
    issue = _ISSUE.fullmatch(url)
    if not issue or not subject.repository.html_url.startswith(f"{issue['site']}/"):
        return True
    try:
        return (await repo.client.repo(issue["repository"]).issue(int(issue["number"]))).state == "open"
    except Denied:
        return True
