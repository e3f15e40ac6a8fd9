import asyncio
import io
import os
import re
import time
from contextlib import AsyncExitStack

import pytest

from bot.diagnosis import UnreadableLog
from bot.diagnosis.request import Request
from bot.pool.child import PoolError
from bot.pool.file_view import read_at
from bot.pool.pool import PoolLimits, open_pool
from bot.rules.policy import Policy
from tests.service.scenes import traceback_log


@pytest.fixture
async def pool():
    async with open_pool(PoolLimits(processes=2, files=4)) as pool:
        yield pool


async def test_a_file_and_its_bytes_get_the_same_diagnosis(pool):
    for_repository, log = pool.for_repository(1), traceback_log("KeyError: 'NL'").encode()
    async with for_repository.spool() as file:
        file.write(log)
        from_file = await for_repository.diagnose(file, Policy(), Request())
        assert await for_repository.diagnose(file, Policy(), Request()) == from_file
    assert from_file.causes[0].message == "KeyError: 'NL'"
    assert await for_repository.diagnose(log, Policy(), Request()) == from_file


async def test_a_file_can_be_read_from_anywhere(pool):
    data = bytes(range(256)) * 4000
    for position, count in [(0, -1), (70_000, 200_000), (len(data) - 3, 10), (len(data) + 5, 1)]:
        assert await pool.call(1, read_at, position, count, file=io.BytesIO(data)) == read_at(
            io.BytesIO(data), position, count
        )


async def test_what_the_work_prints_does_not_spoil_its_answer(pool):
    assert await pool.for_repository(1).run(os.write, 1, b"noise") == 5


async def test_errors_come_back(pool):
    with pytest.raises(UnreadableLog):
        await pool.for_repository(1).diagnose(b"", Policy(), Request())
    with pytest.raises(ValueError, match="invalid literal"):
        await pool.for_repository(1).run(int, "x")


async def test_a_breakdown_of_the_diagnosis_is_a_fault_of_that_log_alone(pool):
    with pytest.raises(PoolError, match="broke down"):
        await pool.for_repository(1).diagnose(b"error: x", None, None)


async def test_a_process_that_dies_is_replaced(pool):
    with pytest.raises(PoolError, match="died"):
        await pool.for_repository(1).run(os._exit, 1)
    assert await pool.for_repository(1).run(abs, -1) == 1


@pytest.mark.parametrize("work", [(time.sleep, 600), (re.fullmatch, "(a+)+b", "a" * 99)], ids=["idle", "inside-c"])
async def test_work_is_stopped_at_the_time_limit(work):
    async with open_pool(PoolLimits(seconds=0.2)) as pool:
        with pytest.raises(PoolError, match=r"over 0\.2 seconds"):
            await pool.for_repository(1).run(*work)


async def test_one_repository_cannot_take_every_process(pool):
    hogs = asyncio.gather(*(pool.for_repository(1).run(time.sleep, 600) for _ in range(5)))
    assert await asyncio.wait_for(pool.for_repository(2).run(abs, -1), 60) == 1
    hogs.cancel()
    await asyncio.gather(hogs, return_exceptions=True)


async def test_files_are_bounded_for_each_repository_and_in_all(pool):
    async with AsyncExitStack() as held:

        async def gets_a_file(repository_id):
            try:
                return bool(
                    await asyncio.wait_for(held.enter_async_context(pool.for_repository(repository_id).spool()), 0.05)
                )
            except TimeoutError:
                return False

        assert [await gets_a_file(each) for each in (1, 1, 1, 2, 2, 3)] == [True, True, False, True, True, False]


async def test_its_processes_have_no_credentials_and_import_nothing_from_the_working_directory(monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_TOKEN", "hunter2")
    (tmp_path / "subprocess.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    async with open_pool() as pool:
        assert await pool.for_repository(1).run(os.getenv, "GITHUB_TOKEN") is None
