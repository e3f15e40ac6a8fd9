import pytest
from yarl import URL

from bot.github.hosts import DEFAULT_API_URL
from bot.web.setup.form import FaultyForm, Form

FILLED = {"name": "mine", "github": "https://github.com", "webhook_url": "https://whyred.example.com/webhook"}


@pytest.fixture
def form(monkeypatch):
    monkeypatch.delenv("GITHUB_API_URL", raising=False)
    return Form(DEFAULT_API_URL)


@pytest.mark.parametrize(
    ("field", "typed", "choice", "value"),
    [
        ("webhook_url", " tunnel.example.com ", "webhook_url", "https://tunnel.example.com/webhook"),
        ("webhook_url", "https://ci.example.com/webhook/", "webhook_url", "https://ci.example.com/webhook"),
        ("organization", "", "organization", None),
        ("organization", "@acme", "organization", "acme"),
        ("organization", "https://github.com/orgs/acme/", "organization", "acme"),
        ("organization", "github.com/acme", "organization", "acme"),
        ("organization", "www.github.com/acme/app/pulls", "organization", "acme"),
        ("organization", "https://github.com/acme?tab=repositories", "organization", "acme"),
        ("organization", "git.acme.example:8443/organizations/acme/settings", "organization", "acme"),
        ("github", "git.acme.example", "api_url", "https://git.acme.example/api/v3"),
        ("github", "https://acme.ghe.com/", "api_url", "https://api.acme.ghe.com"),
        ("github", "", "api_url", DEFAULT_API_URL),
    ],
)
def test_a_field_is_read_as_people_type_it(form, field, typed, choice, value):
    assert getattr(form.read(FILLED | {field: typed}), choice) == value


@pytest.mark.parametrize(
    ("field", "typed", "advice"),
    [
        ("name", " ", "Give a name"),
        ("name", "x" * 35, "34 characters"),
        ("organization", "../settings", "acme for"),
        ("organization", "https://github.com/settings/apps", "acme for"),
        ("webhook_url", "https://ci.example.com/healthz", "Give https://ci.example.com/webhook."),
        ("webhook_url", "", "an address like"),
        ("webhook_url", "https://[", "an address like"),
        ("webhook_url", "http://localhost:3000/webhook", "Start a tunnel"),
        ("webhook_url", "https://ci.example.com/setup?token=abc", "Give https://ci.example.com/webhook."),
        ("webhook_url", "ci.example.com/whyred/playground/", "Give https://ci.example.com/webhook."),
        ("webhook_url", "https://ci.example.com/webhooks", "no webhooks at /webhooks"),
        ("webhook_url", "https://ci.example.com/api/github/webhook", "Give https://ci.example.com/webhook."),
        ("webhook_url", "https://github.com/acme/app", "GitHub's address"),
        ("github", "javascript://x", "an address like"),
        ("github", "https://a; script-src *", "an address like"),
    ],
)
def test_a_fault_is_laid_at_its_field(form, field, typed, advice):
    with pytest.raises(FaultyForm) as faulty:
        form.read(FILLED | {field: typed})
    assert list(faulty.value.faults) == [field]
    assert advice in faulty.value.faults[field]


def test_a_laptops_address_is_not_suggested_to_github(form):
    assert form.suggestions(URL("http://localhost:3000"))["webhook_url"] == ""


def test_the_environments_github_cannot_be_changed(monkeypatch):
    monkeypatch.setenv("GITHUB_API_URL", "https://git.acme.example/api/v3")
    assert Form("https://git.acme.example/api/v3").read(FILLED).api_url == "https://git.acme.example/api/v3"
