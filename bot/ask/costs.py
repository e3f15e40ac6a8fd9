"""What the replayed failures cost, as `whyred top` would list it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bot.ask.hindsight import Replayed
from bot.grouping import group_by
from bot.report.top import TREND_STEPS, CostlyCause, CostlyFlake, Top
from bot.store.records import SeenFailure, Stage
from bot.verdicts.model import Kind

_ROWS = 5
_UNKNOWN_ROWS = 20  # Each comes with a rule to paste.


def top_of(runs: Sequence[Replayed]) -> Top:
    every = [seen for run in runs for seen in run.failures]
    if not every:
        return Top(days=0, causes=[], flaky=[], unknown=[])
    start = min(seen.seen_at for seen in every)
    period = max(seen.seen_at for seen in every) - start + start.resolution

    def cost(some: list[SeenFailure]) -> dict[str, Any]:
        steps = [(seen.seen_at - start) * TREND_STEPS // period for seen in some]
        return {
            "seconds": sum(seen.seconds for seen in some),
            "times": len(some),
            "pulls": len({seen.pull for seen in some} - {None}),
            "first_seen": some[0].seen_at,
            "last_seen": some[-1].seen_at,
            "trend": [steps.count(step) for step in range(TREND_STEPS)],
            "job": some[-1].job,
            "url": some[-1].url,
        }

    def causes(failures: Iterable[SeenFailure]) -> list[CostlyCause]:
        return [
            CostlyCause(
                **cost(some),
                **{name: getattr(some[-1], name) for name in ("message", "rule", "category")},
                fingerprint=some[-1].key,
                on_default_branch=[seen.stage for seen in some].count(Stage.BRANCH),
                in_merge_queue=[seen.stage for seen in some].count(Stage.QUEUE),
            )
            for some in _costliest(failures, lambda seen: seen.key)
        ]

    flaked = (seen for run in runs for seen in run.failures if _is_a_flake(seen, run))
    flakes = _costliest(flaked, lambda seen: seen.test or seen.job)[:_ROWS]
    return Top(
        days=period.days + 1,
        causes=causes(seen for seen in every if seen.category != "unknown")[:_ROWS],
        flaky=[CostlyFlake(**cost(some), test=some[-1].test, failed_runs=0, runs=0) for some in flakes],
        unknown=causes(seen for seen in every if seen.category == "unknown")[:_UNKNOWN_ROWS],
    )


def _is_a_flake(seen: SeenFailure, run: Replayed) -> bool:
    is_called_one = any(said.kind is Kind.FLAKY and said.cause.fingerprint == seen.key for said in run.said)
    return is_called_one or (seen.job in run.after.passed and seen.category != "infrastructure")


def _costliest(failures: Iterable[SeenFailure], name: Callable[[SeenFailure], str]) -> list[list[SeenFailure]]:
    # A failed job that was not run again is in the next attempt too.
    groups = group_by({(seen.check_key, seen.key): seen for seen in failures}.values(), name)
    return sorted(groups.values(), key=lambda some: (-sum(seen.seconds for seen in some), -len(some)))
