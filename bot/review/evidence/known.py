"""A `known` rule excuses a failure only while its issue is open."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.ci.subject import Subject
from bot.github.errors import Denied
from bot.github.repo import Repo
from bot.review.context import BestEffort
from bot.rules.rule import Rule
from bot.verdicts.job import FailedJob
from bot.verdicts.known import KnownFailures

_ISSUE = re.compile(r"(?P<site>https?://[^/]+)/(?P<repository>[\w.-]+/[\w.-]+)/(?:issues|pull)/(?P<number>[0-9]+)\b.*")


async def known_failures(
    repo: Repo, subject: Subject, jobs: Iterable[FailedJob], test_rules: Sequence[Rule], attempt: BestEffort
) -> KnownFailures:
    rules = KnownFailures(test_rules=test_rules)
    claims = (rules.claim(case) for job in jobs for case in job.cases)
    urls = {known.issue for known in claims if known and known.issue}
    lapsed = {url for url in urls if not await attempt("a known issue", _may_be_open(repo, subject, url))}
    return replace(rules, lapsed_issues=lapsed)


async def _may_be_open(repo: Repo, subject: Subject, url: str) -> bool:
    """An issue on another tracker, or one that whyred may not see, is taken at the rule's word."""
    issue = _ISSUE.fullmatch(url)
    if not issue or not subject.repository.html_url.startswith(f"{issue['site']}/"):
        return True
    try:
        return (await repo.client.repo(issue["repository"]).issue(int(issue["number"]))).state == "open"
    except Denied:
        return True
