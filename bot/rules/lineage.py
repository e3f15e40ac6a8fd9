"""Built-in rules that took over some of an older rule's lines. A config that names the older one still means them."""

SPLIT_FROM = {
    "apt/missing-file": ("apt/stale-lists",),
    "conda/channel-refused": ("conda/download",),
    "docker/cannot-start": ("docker/error", "docker/daemon-error"),
    "gpu/broken": ("gpu/no-device",),
    "gradle/repository-refused": ("gradle/unreachable",),
    "network/curl-misused": ("network/curl",),
    "network/own-server": ("network/refused",),
    "network/own-server-error": ("network/server-error",),
    "playwright/server-error": ("playwright/no-server",),
    "rust/compiler-killed": ("rust/killed",),
    "terraform/template": ("terraform/cluster",),
    "uv/backend-error": ("uv/build-failed",),
}


def ids_of(rule_id: str) -> tuple[str, ...]:
    """What a config may call the rule, its own id first."""
    return (rule_id, *SPLIT_FROM.get(rule_id, ()))
