"""A `known` rule excuses a failure only while its issue is open."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.ci.subject import Subject
from bot.github.errors import Deleted, Denied
from bot.github.repo import Repo
from bot.review.context import BestEffort
from bot.rules.rule import Rule
from bot.verdicts.job import FailedJob
from bot.verdicts.known import KnownFailures

_ISSUE = re.compile(r"(?P<site>https?://[^/]+)/(?P<repository>[\w.-]+/[\w.-]+)/(?:issues|pull)/(?P<number>[0-9]+)\b.*")
_UNREADABLE = "unreadable"


async def known_failures(
    repo: Repo, subject: Subject, jobs: Iterable[FailedJob], test_rules: Sequence[Rule], attempt: BestEffort
) -> KnownFailures:
    rules = KnownFailures(test_rules=test_rules, today=repo.now().date())
    claims = (rules.claim(case) for job in jobs for case in job.cases)
    urls = {known.issue for known in claims if known and known.issue}
    states = {url: await attempt("a known issue", _issue_state(repo, subject, url)) for url in urls}
    return replace(
        rules,
        lapsed_issues={url for url, state in states.items() if state != "open"},
        unreadable_issues={url for url, state in states.items() if state == _UNREADABLE},
    )


async def _issue_state(repo: Repo, subject: Subject, url: str) -> str:
    """The issue's state. One on another tracker is taken to be open, at the rule's word."""
    issue = _ISSUE.fullmatch(url)
    if not issue or not subject.repository.html_url.startswith(f"{issue['site']}/"):
        return "open"
    try:
        return (await repo.client.repo(issue["repository"]).issue(int(issue["number"]))).state
    except Deleted:
        return "closed"
    except Denied:
        return _UNREADABLE
