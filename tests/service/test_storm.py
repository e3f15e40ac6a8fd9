"""A small version of benchmarks/faults.py."""

from tests.forking import Fork
from tests.service.storm import Storm


def test_every_pull_request_ends_with_one_right_comment(github, tmp_path, database_url):
    postgres_url = database_url if database_url.startswith("postgres") else None
    storm = Storm(github, tmp_path, seed=1, postgres_url=postgres_url, launch=Fork)
    damage = storm.blow(pulls=4, events_per_kill=100, timeout=300)
    assert damage.kills
    assert damage.failed_calls
    assert damage.wrong == {}
    assert damage.tracebacks == 0
