import io

import pytest

from bot.github.errors import LogUnavailable, RetryLater
from tests.standin import faults

LOG = b"".join(b"line %06d\n" % number for number in range(50_000))


@pytest.fixture
def job(staged):
    return staged.run().job().fail(LOG)


@pytest.fixture(params=["ranges", "no ranges", "no length"])
def storage(github, request):
    github.storage.ranges = request.param == "ranges"
    github.storage.chunked = request.param == "no length"
    return github.storage


async def fetch(repo, job, limit=10**9, **options):
    file = io.BytesIO()
    download = await repo.download_log(job.id, file, limit=limit, **options)
    return file.read(), download


async def test_a_log_arrives_whole_and_the_storage_host_gets_no_token(repo, job, storage):
    assert await fetch(repo, job) == (LOG, (False,))
    assert ["Authorization" in request.headers for request in storage.requests] == [False]


async def test_a_download_that_breaks_off_is_completed(repo, job, storage):
    storage.fail(faults.cut(200_000), times=2)
    assert (await fetch(repo, job))[0] == LOG


async def test_a_download_that_breaks_off_after_its_last_byte_is_completed(github, repo, job):
    github.storage.chunked = True
    github.storage.fail(faults.cut(len(LOG)))
    assert (await fetch(repo, job))[0] == LOG


async def test_a_log_over_the_limit_keeps_its_end_from_a_whole_line_on(repo, job, storage):
    assert await fetch(repo, job, limit=1205) == (LOG[-1200:], (True,))


async def test_half_a_line_is_dropped_even_if_it_arrives_in_pieces(github, repo, job):
    github.storage.fail(faults.stall(0))  # The first request only learns the size.
    github.storage.fail(faults.cut(2))
    assert (await fetch(repo, job, limit=1205))[0] == LOG[-1200:]


async def test_a_log_of_one_line_keeps_its_end_too(staged, repo):
    data, download = await fetch(repo, staged.run().job().fail(b"x" * 5000 + b"the end"), limit=1000)
    assert data.endswith(b"x" * 400 + b"the end")
    assert download.cut


async def test_a_log_of_exactly_the_limit_is_not_cut(repo, job, storage):
    assert await fetch(repo, job, limit=len(LOG)) == (LOG, (False,))


async def test_an_expired_url_is_asked_for_again(github, repo, job):
    github.storage.fail(faults.expired_url())
    assert (await fetch(repo, job))[0] == LOG
    assert len({request.path for request in github.downloads}) == 2


async def test_a_log_that_was_never_written_may_still_come(staged, repo):
    with pytest.raises(LogUnavailable, match="no log") as missing:
        await fetch(repo, staged.run().job().lose_runner())
    assert not missing.value.expired


async def test_an_expired_log_will_not(repo, job):
    job.log_expired = True
    with pytest.raises(LogUnavailable, match="expired") as missing:
        await fetch(repo, job)
    assert missing.value.expired


async def test_a_lasting_fault_is_told_without_the_signed_url(github, repo, job):
    github.storage.fail(faults.disconnect(), times=None)
    with pytest.raises(RetryLater) as fault:
        await fetch(repo, job)
    assert str(fault.value) == "the download from GitHub's log storage failed: the connection broke"


async def test_progress_counts_up_to_the_size(repo, job):
    steps = []
    await fetch(repo, job, progress=lambda *step: steps.append(step))
    assert steps == sorted(steps)
    assert steps[-1] == (len(LOG), len(LOG))
