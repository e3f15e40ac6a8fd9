"""Both queues pass the same tests."""

import asyncio
import time
from dataclasses import replace

import pytest

from bot.store.database import open_database
from bot.store.queue.interface import QueueEntry
from bot.store.queue.open import open_queue

LATER = 3600


@pytest.fixture
async def queue(database):
    async with open_queue(database, worker_timeout=60) as queue:
        yield queue


def entry(key="a", *, lock=None, lane="lane", **fields):
    return QueueEntry(lane=lane, key=key, lock=lock or key, body=f"body of {key}", **fields)


async def drain(queue):
    keys = []
    while claim := await queue.claim("lane"):
        keys.append(claim.entry.key)
        await queue.finish(claim)
    return keys


async def test_an_entry_comes_back_as_it_was_put(queue):
    put = entry(delivery="guid", attempt=2)
    await queue.put(put)
    assert await queue.due_lanes() == ["lane"]
    assert await queue.claim("other lane") is None
    assert (await queue.claim("lane")).entry == put
    assert await queue.claim("lane") is None


async def test_the_oldest_comes_first(queue):
    for key in "cab":
        await queue.put(entry(key))
    assert await drain(queue) == ["c", "a", "b"]


async def test_an_entry_waits_for_its_time(queue):
    await queue.put(entry(), delay=LATER)
    assert await queue.due_lanes() == []
    assert await queue.claim("lane") is None


async def test_a_burst_is_one_entry(queue):
    await asyncio.gather(*(queue.put(entry()) for _ in range(50)))
    assert await drain(queue) == ["a"]


async def test_a_steady_stream_cannot_postpone_an_entry(queue):
    first = entry()
    await queue.put(first)
    await queue.put(entry(), delay=LATER)
    assert (await queue.claim("lane")).entry.queued_at == pytest.approx(first.queued_at, abs=1e-4)


async def test_a_new_event_does_not_sit_out_an_old_ones_backoff(queue):
    await queue.put(entry(attempt=9), delay=LATER)
    await queue.put(entry())
    assert (await queue.claim("lane")).entry.attempt == 0


async def test_nor_that_of_another_entry_with_its_lock(queue):
    await queue.put(entry("sweep", lock="pr"), delay=LATER)
    await queue.put(entry("failure", lock="pr"))
    assert await drain(queue) == ["sweep", "failure"]


async def test_hastened_entries_keep_their_order(queue):
    for key in "abc":
        await queue.put(entry(key, lock="pr"), delay=LATER)
    await asyncio.gather(*(queue.put(entry("b", lock="pr")) for _ in range(5)))
    assert await drain(queue) == ["a", "b", "c"]


async def test_events_during_a_run_cause_one_more_run_after_it(queue):
    await queue.put(entry())
    running = await queue.claim("lane")
    await queue.put(entry())
    await queue.put(entry())
    assert await queue.claim("lane") is None
    assert await queue.finish(running)
    assert await drain(queue) == ["a"]


async def test_a_held_lock_blocks_nothing_else(queue):
    for each in (entry("a", lock="pr"), entry("b", lock="pr"), entry("c")):
        await queue.put(each)
    await queue.claim("lane")
    assert await drain(queue) == ["c"]


async def test_a_retry_merges_with_a_newer_event(queue):
    await queue.put(entry())
    failed = await queue.claim("lane")
    await queue.put(entry())
    await queue.put(replace(failed.entry, attempt=1), delay=LATER)
    await queue.finish(failed)
    assert await drain(queue) == ["a"]
    assert (await queue.backlog()).scheduled == 0


async def test_only_one_can_finish_a_claim(queue):
    await queue.put(entry())
    claim = await queue.claim("lane")
    assert [await queue.finish(claim), await queue.finish(claim)] == [True, False]


async def test_a_claim_that_was_dropped_is_found(queue):
    await queue.put(entry("kept"))
    await queue.put(entry("dropped"))
    kept, dropped = await queue.claim("lane"), await queue.claim("lane")
    assert await queue.check_in({kept.id}) == [dropped]


async def test_a_dead_workers_claim_is_found(database_url):
    async with open_database(database_url) as database, open_queue(database, worker_timeout=0.5) as dead:
        await dead.put(entry())
        claim = await dead.claim("lane")
    async with open_database(database_url) as database, open_queue(database, worker_timeout=0.5) as living:
        async with asyncio.timeout(60):
            while not (found := await living.check_in(set())):  # noqa: ASYNC110 - it is a database that we poll.
                await asyncio.sleep(0.02)
        assert found == [claim]


async def test_a_living_workers_claim_is_left_alone(postgres_url):
    async with (
        open_database(postgres_url) as database,
        open_queue(database, worker_timeout=60) as one,
        open_queue(database, worker_timeout=60) as other,
    ):
        await one.put(entry())
        claims = await asyncio.gather(one.claim("lane"), other.claim("lane"))
        [claim] = filter(None, claims)
        idle = other if claims[0] else one
        assert claim.entry.key == "a"
        assert await idle.check_in(set()) == []


async def test_the_backlog_counts_each_state(queue):
    an_hour_ago = time.time() - 3600
    await queue.put(entry("running", queued_at=an_hour_ago))
    await queue.claim("lane")
    await queue.put(entry("due"))
    await queue.put(entry("also due"))
    await queue.put(entry("later"), delay=LATER)
    backlog = await queue.backlog()
    assert (backlog.running, backlog.due, backlog.scheduled) == (1, 2, 1)
    assert backlog.oldest_queued_at == pytest.approx(an_hour_ago, abs=1e-3)
