"""What cost a repository most: the queries behind `whyred top`."""

import asyncio
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby, pairwise
from typing import Any

import sqlalchemy as sa

from bot.report.top import TREND_STEPS, CostlyCause, CostlyFlake, Top
from bot.store.database import Database
from bot.store.history import History, failures, flakes, job_results, sightings
from bot.store.records import Stage

_FEWEST_RECOVERIES = 2  # One break and its fix is no flake.


async def find_top(
    database: Database, repository_id: int, *, days: int, limit: int, categories: Collection[str] = ()
) -> Top:
    ranking = _Ranking(database, repository_id, days, limit, categories)
    is_unknown = failures.c.category == "unknown"
    causes, flaky, unknown = await asyncio.gather(
        ranking.causes(~is_unknown), ranking.flaky(), ranking.causes(is_unknown)
    )
    return Top(days=days, causes=causes, flaky=flaky, unknown=unknown)


class _Ranking:
    def __init__(
        self, database: Database, repository_id: int, days: int, limit: int, categories: Collection[str]
    ) -> None:
        self._database = database
        self._repository_id = repository_id
        self._limit = limit
        self._categories = categories
        period = timedelta(days=days)
        self._since = datetime.now(UTC) - period
        starts = [self._since + period * step / TREND_STEPS for step in range(TREND_STEPS)]
        self._steps = list(pairwise([*starts, self._since + 2 * period]))  # GitHub's clock may be ahead of ours.

    async def causes(self, kind: sa.ColumnElement[bool]) -> list[CostlyCause]:
        """Every count here reads `ix_failures_cost` alone."""
        columns = failures.c
        cause = (columns.category, columns.fingerprint)
        seconds, times = sa.func.sum(columns.seconds), sa.func.count()
        query = sa.select(*cause, seconds, times).where(self._recent(failures), kind, self._wanted(columns.category))
        ranked = await self._database.rows(
            query.group_by(*cause).order_by(seconds.desc(), times.desc(), *cause).limit(self._limit)
        )
        return [await self._cause(*row) for row in ranked]

    async def _cause(self, category: str, fingerprint: str, seconds: int, times: int) -> CostlyCause:
        columns = failures.c
        its = sa.select(failures).filter_by(
            repository_id=self._repository_id, category=category, fingerprint=fingerprint
        )
        recent = its.where(columns.seen_at >= self._since)
        [latest] = await self._database.rows(recent.order_by(columns.seen_at.desc()).limit(1))
        in_stage = [sa.func.count().filter(columns.stage == stage) for stage in (Stage.BRANCH, Stage.QUEUE)]
        counts = recent.with_only_columns(
            sa.func.count(columns.pull.distinct()), sa.func.min(columns.seen_at), *in_stage
        )
        [(pulls, first_seen, on_branch, in_queue)] = await self._database.rows(counts)
        steps = [
            its.with_only_columns(sa.func.count()).where(columns.seen_at >= start, columns.seen_at < end)
            for start, end in self._steps
        ]
        [trend] = await self._database.rows(sa.select(*(step.scalar_subquery() for step in steps)))
        return CostlyCause(
            seconds=seconds,
            times=times,
            pulls=pulls,
            first_seen=first_seen,
            last_seen=latest.seen_at,
            trend=list(trend),
            on_default_branch=on_branch,
            in_merge_queue=in_queue,
            **{name: latest._mapping[name] for name in ("job", "url", "fingerprint", "message", "rule", "category")},
        )

    async def flaky(self) -> list[CostlyFlake]:
        seen = self._costed_flakes()
        # A job that lost its runner is not flaky, and one whose cause is not on record may have lost it.
        is_flaky = (seen.c.test != "") | (seen.c.category != "infrastructure")
        wanted = (is_flaky, self._wanted(sa.func.coalesce(seen.c.category, "test")))
        name = sa.func.coalesce(sa.func.nullif(seen.c.test, ""), seen.c.job).label("name")
        each = sa.select(seen, name).where(*wanted).cte()
        order = (sa.func.sum(each.c.seconds).desc(), sa.func.count().desc(), each.c.name)
        ranked = sa.select(each.c.name, sa.func.row_number().over(order_by=order).label("place"))
        first = ranked.group_by(each.c.name).order_by("place").limit(self._limit).subquery()
        query = sa.select(each).join(first, first.c.name == each.c.name).order_by(first.c.place, each.c.seen_at)
        by_name = groupby(await self._database.rows(query), lambda row: row.name)
        return [await self._flake(list(rows)) for _, rows in by_name]

    def _costed_flakes(self) -> sa.Subquery:
        """A test that was retried within its job failed no job, and so cost nothing."""
        names = ("check_key", "ci", "job", "test", "pull", "url", "seen_at")
        retried = sa.select(*(flakes.c[name] for name in names)).where(self._recent(flakes))
        recoveries = self._recoveries().subquery()
        again = sa.select(*(recoveries.c[name] for name in names)).where(recoveries.c.times >= _FEWEST_RECOVERIES)
        seen = sa.union(retried, again).subquery()
        its_failure = sa.and_(
            failures.c.repository_id == self._repository_id,
            *(failures.c[name] == seen.c[name] for name in ("check_key", "test")),
        )
        seconds = sa.func.coalesce(failures.c.seconds, 0).label("seconds")
        return sa.select(seen, seconds, failures.c.category).outerjoin(failures, its_failure).subquery()

    def _recoveries(self) -> sa.Select[Any]:
        """Tests' failures on the default branch after which the job passed, and how many each test has had."""
        seen, results = sightings.c, job_results.c
        of_job = sa.select(job_results).filter_by(repository_id=self._repository_id, ci=seen.ci, job=seen.job)
        failed = job_results.alias()
        next_passed = of_job.with_only_columns(results.passed).where(results.seen_at > failed.c.seen_at)
        its_run = (failed.c.repository_id == self._repository_id) & (failed.c.check_key == seen.check_key)
        times = sa.func.count().over(partition_by=(seen.ci, seen.job, seen.test, seen.fingerprint))
        return (
            sa.select(sightings, times.label("times"))
            .join(failed, its_run)
            .where(self._recent(sightings), seen.pull.is_(None), seen.test != sa.literal_column("''"))
            .where(next_passed.order_by(results.seen_at).limit(1).scalar_subquery())
        )

    async def _flake(self, rows: Sequence[Any]) -> CostlyFlake:
        latest, keys = rows[-1], {row.check_key for row in rows}
        results = await History(self._database, self._repository_id).results(latest.ci, latest.job)
        results = [result for result in results if result.seen_at >= self._since]
        times = list({row.check_key: row.seen_at for row in rows}.values())
        return CostlyFlake(
            seconds=sum(row.seconds for row in rows),
            times=len(times),
            pulls=len({row.pull for row in rows} - {None}),
            first_seen=rows[0].seen_at,
            last_seen=latest.seen_at,
            trend=[sum(start <= time < end for time in times) for start, end in self._steps],
            job=latest.job,
            url=latest.url,
            test=latest.test,
            failed_runs=sum(result.check_key in keys for result in results),
            runs=len(results),
        )

    def _recent(self, table: sa.Table) -> sa.ColumnElement[bool]:
        return (table.c.repository_id == self._repository_id) & (table.c.seen_at >= self._since)

    def _wanted(self, category: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        return category.in_(self._categories) if self._categories else sa.true()
