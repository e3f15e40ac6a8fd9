"""Keeps a new App's credentials in `.env`."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path

_OWNER_ONLY = 0o600
# Set by Heroku, Dokku, Fly.io, Cloud Run, Kubernetes, Railway and Render.
_HOSTING_VARIABLES = (
    "DYNO",
    "DOKKU_APP_TYPE",
    "FLY_APP_NAME",
    "K_SERVICE",
    "KUBERNETES_SERVICE_HOST",
    "RAILWAY_PROJECT_ID",
    "RENDER",
)


def disk_lasts() -> bool:
    """A guess at whether a file in the working directory will be there after a restart."""
    return os.access(".", os.W_OK) and not any(name in os.environ for name in _HOSTING_VARIABLES)


def as_lines(variables: Mapping[str, str]) -> str:
    return "".join(f"{name}={shlex.quote(value)}\n" for name, value in variables.items())


def append_privately(path: Path, variables: Mapping[str, str]) -> None:
    """What the file holds already stays. Of two lines for one name, the later counts."""
    with open(path, "a+b", opener=lambda name, flags: os.open(name, flags, _OWNER_ONLY)) as file:
        os.fchmod(file.fileno(), _OWNER_ONLY)
        separator = "\n" if file.tell() else ""
        file.write((separator + as_lines(variables)).encode())
        file.flush()
        os.fsync(file.fileno())
