from datetime import UTC, datetime, timedelta

from bot.store import retention
from bot.store.history import History
from bot.store.records import Observations, SeenFailure, Stage
from bot.store.top import find_top


def failure(name, *, days_ago, minutes, pull=1):
    return SeenFailure(
        **dict.fromkeys(("key", "message", "job", "test"), name),
        check_key=f"{name} {days_ago}",
        url="",
        pull=pull,
        seen_at=datetime.now(UTC) - timedelta(days=days_ago),
        rule="pytest/exception",
        category="test",
        stage=Stage.PULL,
        seconds=60 * minutes,
    )


async def test_causes_are_ranked_by_minutes_and_kept_for_ninety_days(database):
    await retention.enrol(database, 1, installation_id=1, full_name="acme/app")
    often = [failure("often", days_ago=days, minutes=2, pull=pull) for days, pull in [(6.5, 1), (0.5, 1), (0.2, 2)]]
    others = [
        failure(name, days_ago=days, minutes=days * 10) for name, days in [("slow", 1), ("old", 89), ("gone", 91)]
    ]
    await History(database, 1).add(Observations(failures=[*often, *others]))
    await retention.prune(database)

    slow, common = (await find_top(database, 1, days=7, limit=10)).causes
    assert (slow.message, slow.seconds) == ("slow", 600)
    assert (common.seconds, common.times, common.pulls, common.trend) == (360, 3, 2, [1, 0, 0, 0, 0, 0, 2])
    assert (common.first_seen, common.last_seen) == (often[0].seen_at, often[-1].seen_at)
    assert [each.message for each in (await find_top(database, 1, days=99, limit=2)).causes] == ["old", "slow"]
    assert await History(database, 1).jobs_with_failed_tests() == {"often", "slow"}
