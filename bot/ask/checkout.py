"""What git knows of the current folder: its repositories on GitHub, and its branch."""

import re
from typing import NamedTuple

from bot.ask.access import BadQuestion, output_of
from bot.ask.target import REPOSITORY

_REMOTE = re.compile(rf"(?:\w+://)?(?:[^@/]+@)?(?P<host>[\w.-]+)(?::[0-9]+)?[:/]/?{REPOSITORY}(?:\.git)?/?", re.ASCII)
_PULL_REF = re.compile(r"refs/pull/([0-9]{1,10})/head")
_LIKELIEST = ("upstream", "github", "origin")
_NAME_IT = "so name the pull request, as in `whyred why OWNER/REPO#12`."


class Remote(NamedTuple):
    host: str
    repository: str

    @property
    def is_an_alias(self) -> bool:
        """People with two accounts name hosts such as `github-work` in their SSH config."""
        return "." not in self.host or self.host.startswith("github.com-") or self.host == "ssh.github.com"


class Branch(NamedTuple):
    name: str
    tracks: str
    """The remote branch's name, if any."""
    remote: Remote | None
    number: int | None
    """Where it was checked out from a pull request."""


def remotes() -> list[Remote]:
    """The likeliest to hold the pull requests first."""
    names = sorted(output_of("git", "remote").split(), key=lambda name: (*_LIKELIEST, name).index(name))
    if found := list(dict.fromkeys(filter(None, map(_remote, names)))):
        return found
    raise BadQuestion(f"This folder is no git checkout with a remote on GitHub, {_NAME_IT}")


def current_branch() -> Branch:
    if not (name := output_of("git", "branch", "--show-current")):
        raise BadQuestion(f"HEAD is detached, {_NAME_IT}")
    merge, remote = (output_of("git", "config", f"branch.{name}.{key}") for key in ("merge", "remote"))
    pull = _PULL_REF.fullmatch(merge)
    return Branch(name, merge.removeprefix("refs/heads/"), _remote(remote), int(pull[1]) if pull else None)


def head_commit() -> str:
    return output_of("git", "rev-parse", "HEAD")


def _remote(name_or_url: str) -> Remote | None:
    found = _REMOTE.fullmatch(output_of("git", "remote", "get-url", "--", name_or_url) or name_or_url)
    return Remote(found["host"].lower(), found["repository"]) if found else None
