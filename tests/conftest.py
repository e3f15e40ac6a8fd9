import gc
import os

import pytest

from bot.github.transport import open_session
from tests.forking import Fork
from tests.server import Server
from tests.standin import StandIn

collect_ignore = ["clients"]  # script/test-clients runs those.
gc.set_threshold(50_000)  # Collecting the tests makes millions of objects, and little garbage.


@pytest.fixture
def github():
    with StandIn() as github:
        yield github


@pytest.fixture
def new_server(github, tmp_path):
    """Makes servers without starting them. They share a directory, and so by default a database."""
    servers = []

    def new_server(*arguments, **options):
        servers.append(Server(github, tmp_path, *arguments, **{"launch": Fork} | options))
        return servers[-1]

    yield new_server
    for server in servers:
        server.close()
    spawned = [server for server in servers if server.process]
    for server in spawned:
        print(server.output[-50_000:])  # pytest shows it if the test has failed.
    for server in spawned:
        assert "Traceback" not in server.output, "the server met an unexpected error"


@pytest.fixture
def start_server(new_server):
    return lambda *arguments, **options: new_server(*arguments, **options).start()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import Postgres, find_programs  # Most tests need not wait for the driver.

    if not find_programs():
        (pytest.fail if os.environ.get("WHYRED_REQUIRE_POSTGRES") else pytest.skip)("PostgreSQL is not installed")
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else f"sqlite:///{tmp_path}/whyred.db"


@pytest.fixture
async def database(database_url):
    from bot.store.database import open_database

    async with open_database(database_url) as database:
        yield database


@pytest.fixture
async def session():
    async with open_session() as session:
        yield session
