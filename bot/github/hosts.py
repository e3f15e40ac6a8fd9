"""Where a GitHub lives: github.com, an Enterprise Server (`HOST/api/v3`) or Enterprise Cloud (`api.NAME.ghe.com`)."""

from ipaddress import ip_address

from yarl import URL

DEFAULT_API_URL = "https://api.github.com"
_SERVER_API_PATH = "/api/v3"
_CLOUD_DOMAINS = (".github.com", ".ghe.com")
_LOCAL_DOMAINS = (".localhost", ".local", ".internal")


def read_api_url(text: str) -> str:
    """Raises `ValueError`, whose message does not quote the text: it may hold a password."""
    try:
        url = URL(text.strip())
    except ValueError:
        url = URL()
    if url.scheme not in {"http", "https"} or not url.host or url.user:
        raise ValueError(f"must be like {DEFAULT_API_URL} or https://HOST/api/v3")
    return api_url_of(url) if _is_cloud(url) else str(url).rstrip("/")  # Forgives https://github.com.


def web_url(api_url: str) -> str:
    """The address of the site that people see."""
    url = URL(api_url)
    if url.host and url.host.startswith("api.") and not url.path.startswith(_SERVER_API_PATH):
        url = url.with_host(url.host.removeprefix("api."))
    return str(url.origin())


def api_url_of(site: URL) -> str:
    """The API's address, given any address on that GitHub."""
    if not _is_cloud(site):
        return f"{site.origin()}{_SERVER_API_PATH}"
    return f"https://api.{(site.host or '').removeprefix('www.').removeprefix('api.')}"


def can_reach(api_url: str, server: URL) -> bool:
    """False where this GitHub is sure not to reach that server. An Enterprise Server may share its private network."""
    if not _is_cloud(URL(api_url)):
        return True
    host = server.host or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_LOCAL_DOMAINS)


def same_origin(one: URL, other: URL) -> bool:
    return (one.scheme, one.host, one.port) == (other.scheme, other.host, other.port)


def _is_cloud(url: URL) -> bool:
    return f".{url.host}".endswith(_CLOUD_DOMAINS)
