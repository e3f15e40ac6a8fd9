"""Finds the file of the repository that a path in a log stands for. No link is better than a wrong one."""

import posixpath
import re
from collections.abc import Collection, Iterable

_DRIVE = re.compile(r"^(?:file://)?/?[A-Za-z]:(?=/)|^file://")
# Installed code, which may well have a file of the same name as one of the repository's.
_FOREIGN = re.compile(
    r"(?:^|/)(?:site-packages|dist-packages|node_modules|\.?venv|\.cargo|\.rustup|\.m2|\.gradle|gems|pkg/mod"
    r"|hostedtoolcache|_actions|lib/python[0-9.]*)/|^/(?:usr/(?!src/)|lib|rustc/|nix/|Program Files|Applications/)"
)
# Where a container usually has the checkout.
_CHECKOUTS = {"app", "build", "code", "project", "repo", "source", "src", "work", "workdir", "workspace"}


def find_files(
    logged: Collection[str], files: Iterable[str], *, repository: str, complete: bool = True
) -> dict[str, str | None]:
    """`repository` is a name without its owner. Unless `files` is `complete`, nothing in it is surely unique."""
    names = {path.replace("\\", "/").rpartition("/")[2] for path in logged}
    candidates = {file for file in files if file.rpartition("/")[2] in names}  # A tree may list 100,000.
    return {path: _find_file(path, candidates, repository, complete) for path in logged}


def _find_file(logged: str, files: Collection[str], repository: str, complete: bool) -> str | None:
    path = posixpath.normpath(_DRIVE.sub("", logged.replace("\\", "/")))
    if path in files:
        return path
    if _FOREIGN.search(path):
        return None
    if path.startswith("/"):
        return _below_a_checkout(path, files, repository) if complete else None
    # The tool ran in some folder, or it prints names without their folders.
    ending = "/" + re.sub(r"^(?:\.\./)+", "", path)
    candidates = [file for file in files if f"/{file}".endswith(ending)]
    return candidates[0] if complete and len(candidates) == 1 else None


def _below_a_checkout(path: str, files: Collection[str], repository: str) -> str | None:
    parts = path.split("/")
    for start in range(1, len(parts)):
        if (file := "/".join(parts[start:])) in files:
            # A name by itself matches too easily.
            return file if "/" in file or parts[start - 1] in {repository, *_CHECKOUTS} else None
    return None
