"""A small version of benchmarks/faults.py."""

from tests.service.storm import Storm


def test_every_pull_request_ends_with_one_right_comment(github, tmp_path, database_url):
    postgres_url = database_url if database_url.startswith("postgres") else None
    damage = Storm(github, tmp_path, seed=1, postgres_url=postgres_url).blow(pulls=12, events_per_kill=100, timeout=300)
    assert damage.kills
    assert damage.failed_calls
    assert damage.wrong == {}
    assert damage.tracebacks == 0
