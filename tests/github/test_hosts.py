import pytest
from yarl import URL

from bot.github.hosts import DEFAULT_API_URL, api_url_of, can_reach, web_url

PRIVATE_SERVERS = ["localhost:3000", "127.0.0.1", "[::1]", "192.168.1.20", "laptop", "laptop.local"]


@pytest.mark.parametrize(
    ("site", "api"),
    [
        ("https://github.com", "https://api.github.com"),
        ("https://acme.ghe.com", "https://api.acme.ghe.com"),
        ("https://git.acme.example:8443", "https://git.acme.example:8443/api/v3"),
        ("https://api.acme.example", "https://api.acme.example/api/v3"),
    ],
)
def test_a_site_and_its_api_lead_to_each_other(site, api):
    assert web_url(api) == site
    assert api_url_of(URL(f"{site}/acme/app")) == api_url_of(URL(api)) == api


@pytest.mark.parametrize("server", PRIVATE_SERVERS)
def test_only_an_enterprise_server_may_reach_a_private_address(server):
    assert not can_reach(DEFAULT_API_URL, URL(f"http://{server}"))
    assert can_reach("https://git.acme.example/api/v3", URL(f"http://{server}"))


def test_github_can_reach_a_public_name():
    assert can_reach(DEFAULT_API_URL, URL("https://whyred.example.com/webhook"))
