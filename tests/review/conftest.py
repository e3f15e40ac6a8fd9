"""One real server serves all these tests. Each has an installation of its own, so that none disturbs another."""

import itertools
import json

import pytest

from tests.server import Server
from tests.standin import StandIn

_owners = (f"owner{number}" for number in itertools.count(1))


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with StandIn() as github:
        jenkins = github.jenkins
        listed = [{"url": jenkins.url, "user": jenkins.user, "token": jenkins.token, "repositories": ["*/listed"]}]
        directory = tmp_path_factory.mktemp("server")
        with Server(github, directory, WHYRED_JENKINS=json.dumps(listed), WHYRED_MAX_LOG_BYTES="8MB") as server:
            yield server


@pytest.fixture
def app(shared_server):
    """The server, with its stand-in as `app.github`."""
    before = len(shared_server.output)
    yield shared_server
    shared_server.github.heal()
    shared_server.settle()
    output = shared_server.output[before:]
    print(output[-20_000:])
    assert "Traceback" not in output, "the server met an unexpected error"


@pytest.fixture
def new_repo(app):
    """Makes repositories of one owner."""
    owner = next(_owners)

    def new_repo(name="app", *, config=None, files=None, **options):
        files = (files or {}) | ({} if config is None else {".github/whyred.yml": config})
        return app.github.repository(f"{owner}/{name}", files=files, **options)

    return new_repo


@pytest.fixture
def repo(new_repo):
    return new_repo()


@pytest.fixture
def comment_on(app):
    """The one comment that a pull request has once all work is done, or None."""

    def comment_on(pull):
        app.settle()
        assert len(pull.bot_comments) <= 1
        return pull.bot_comments[0].body if pull.bot_comments else None

    return comment_on
