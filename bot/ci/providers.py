"""The CIs that whyred knows, and a subject's checks across them all."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import aiohttp

from bot.ci.actions.provider import Actions, build_of
from bot.ci.azure import Azure
from bot.ci.buildkite import Buildkite
from bot.ci.check_text import CheckText
from bot.ci.checks import Check, Checks, FailedCheck
from bot.ci.circleci.provider import CircleCi
from bot.ci.concurrency import gather_or_cancel
from bot.ci.jenkins.provider import Jenkins
from bot.ci.posted import posted_checks
from bot.ci.provider import Lookup, Provider
from bot.ci.subject import Subject
from bot.ci_settings import CiSettings
from bot.github.models import Run
from bot.github.repo import Repo
from bot.grouping import group_by

KNOWN: tuple[type[Provider], ...] = (
    Actions,
    Buildkite,
    CircleCi,
    Azure,
    Jenkins,
)


class Providers:
    def __init__(
        self, session: aiohttp.ClientSession, settings: CiSettings, kinds: Iterable[type[Provider]] = KNOWN
    ) -> None:
        ordered: list[type[Provider]] = [*kinds, CheckText]
        self._by_name = {kind.name: kind(session, settings) for kind in ordered}

    def of(self, check: Check) -> Provider:
        return self._by_name[check.provider]

    def grouped(self, checks: Iterable[Check]) -> list[tuple[Provider, list[Check]]]:
        groups = group_by(checks, lambda check: check.provider)
        return [(self._by_name[name], group) for name, group in groups.items()]

    def build_of(self, run: Run) -> Check:
        """A workflow run, as one of its provider's `recent_results`."""
        return build_of(run)

    def gates_among(self, failed: Sequence[FailedCheck]) -> list[FailedCheck]:
        """The jobs that failed only because others did."""
        gates = {
            job
            for name, provider in self._by_name.items()
            for job in provider.gates_among([each for each in failed if each.check.provider == name])
        }
        return [each for each in failed if each.job in gates]

    def lookup(self, repo: Repo, subject: Subject) -> Lookup:
        async def checks_at(ref: str) -> Checks:
            if ref not in listed:
                listed[ref] = await self.checks(self.lookup(repo, replace(subject.at(ref), events=frozenset())))
            return listed[ref]

        listed: dict[str, Checks] = {}
        return Lookup(repo=repo, subject=subject, checks_at=checks_at)

    async def checks(self, lookup: Lookup) -> Checks:
        repo, subject = lookup.repo, lookup.subject
        lookup = replace(lookup, suites=await repo.check_suites(subject.sha))
        claimed: dict[str, list[Check]] = {name: [] for name in self._by_name}
        for check in await posted_checks(repo, subject, lookup.suites or ()):
            name = next(
                name for name, each in self._by_name.items() if each.claims(check, subject.repository.full_name)
            )
            claimed[name].append(check)
        found = await gather_or_cancel(self._by_name[name].checks(lookup, posted) for name, posted in claimed.items())
        return Checks(
            [
                replace(c, provider=c.provider or name)
                for name, some in zip(claimed, found, strict=True)
                for c in some.each
            ],
            [run for some in found for run in some.runs],
            incomplete=any(some.incomplete for some in found),
            lacks_check_runs=lookup.suites is None,
        )
