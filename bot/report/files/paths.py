"""Finds the file of the repository that a path in a log stands for. No link is better than a wrong one."""

import posixpath
import re
from collections.abc import Collection, Iterable

from bot.diagnosis.describe.location import builtin_third_party
from bot.diagnosis.log.paths import endings_of, ends_with
from bot.diagnosis.result import ANY_FOLDER

_DRIVE = re.compile(r"^(?:file://)?/?[A-Za-z]:(?=/)|^file://")
# Where a container usually has the checkout.
_CHECKOUTS = {"app", "build", "code", "project", "repo", "source", "src", "work", "workdir", "workspace"}
_INSTALLED = re.compile(r"(?:^|/)(?:site|dist)-packages/(.+)")
_SOURCE_ROOTS = {"src", "lib", "python", "source"}
_NOT_INSTALLED = re.compile(r"(?i)(?:^|/)_?(?:vendor|third.?party|extern|tests?/|fixtures|examples|stubs)")
_NEVER_RUN_IN = re.compile(r"(?i)(?:^|/)_*(?:vendor|third.?party|node_modules|fixtures|testdata)_*/")


def find_files(logged: Collection[str], files: Iterable[str], *, repository: str) -> dict[str, str | None]:
    """`files` are all of the repository's, and `repository` is its name without the owner."""
    names = {path.replace("\\", "/").rpartition("/")[2] for path in logged} | {"__init__.py"}
    candidates = {file for file in files if file.rpartition("/")[2] in names}  # A tree may list 100,000.
    return {path: _find_file(path, candidates, repository) for path in logged}


def likely_files(logged: str, *, repository: str) -> list[str]:
    """The first of these that the repository has is the one, whatever other files it has."""
    path = _plain(logged.replace(ANY_FOLDER, ""))
    if not path.startswith("/"):
        return [] if path.startswith("../") else [path]
    if path in builtin_third_party():  # It may well have a file of the same name as one of the repository's.
        return []
    endings, folder = endings_of(path)[1:], path.split("/")[-2]
    # A name by itself matches too easily.
    return endings if folder in {repository, *_CHECKOUTS} else endings[:-1]


def shortened(logged: str) -> str:
    """An installed file's path without the machine's folders, as `…/site-packages/shop/tax.py`."""
    installed = builtin_third_party().installed_part(logged)
    return f"…/{installed}" if installed and installed != logged else logged


def installed_module(logged: str) -> str | None:
    """As in `shop/tax.py`, for a file of an installed Python package."""
    found = _INSTALLED.search(logged)
    return found[1] if found else None


def _source_of(module: str, files: Collection[str]) -> str | None:
    """The file that an installed one is a copy of. It must lie where a project keeps its packages."""
    package = module.partition("/")[0].replace("_", "-")
    roots = [file.removesuffix(module) for file in files if ends_with(file, module)]
    likely = [
        root
        for root in roots
        if posixpath.basename(root.rstrip("/")).replace("_", "-") in ("", package, *_SOURCE_ROOTS)
        and not (_NOT_INSTALLED.search(root) or f"{root}__init__.py" in files or root.startswith("build/"))
    ]
    return likely[0] + module if len(likely) == 1 else None


def _find_file(logged: str, files: Collection[str], repository: str) -> str | None:
    if module := installed_module(logged):
        return _source_of(module, files)
    above, is_open, below = logged.partition(ANY_FOLDER)
    if is_open:
        inside = (file.removeprefix(above) for file in files if file.startswith(above))
        fitting = [file for file in inside if ends_with(file, below)]
        fitting = [file for file in fitting if not _NEVER_RUN_IN.search(file.removesuffix(below))] or fitting
        return above + fitting[0] if len(fitting) == 1 else None
    if sure := next((file for file in likely_files(logged, repository=repository) if file in files), None):
        return sure
    path = _plain(logged)
    if path.startswith("/") or path in builtin_third_party():
        return None
    # The tool ran in some folder, or it prints names without their folders.
    ending = re.sub(r"^(?:\.\./)+", "", path)
    candidates = [file for file in files if ends_with(file, ending)]
    return candidates[0] if len(candidates) == 1 else None


def _plain(logged: str) -> str:
    return posixpath.normpath(_DRIVE.sub("", logged.replace("\\", "/")))
