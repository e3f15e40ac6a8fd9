import pytest

from bot.github.app import App


@pytest.fixture
def app(github, session):
    return App(session, github.app_id, github.private_key, api_url=github.api_url)


@pytest.fixture
def staged(github):
    """The repository, as the stand-in has it."""
    return github.repository("acme/app")


@pytest.fixture
def repo(app, staged):
    """The same repository, through the client."""
    return app.client(staged.installation.id).repo(staged.full_name)
