"""Where a GitHub lives: github.com, an Enterprise Server (`HOST/api/v3`) or Enterprise Cloud (`api.NAME.ghe.com`)."""

from yarl import URL

DEFAULT_API_URL = "https://api.github.com"
_SERVER_API_PATH = "/api/v3"


def web_url(api_url: str) -> str:
    """The address of the site that people see."""
    url = URL(api_url)
    if url.host and url.host.startswith("api.") and not url.path.startswith(_SERVER_API_PATH):
        url = url.with_host(url.host.removeprefix("api."))
    return str(url.origin())


def same_origin(one: URL, other: URL) -> bool:
    return (one.scheme, one.host, one.port) == (other.scheme, other.host, other.port)
