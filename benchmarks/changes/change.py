"""One real change, checked out: its diff, and its job's runs on either side with any lines broken."""

import json
import os
import random
import re
import shutil
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.changes.jobs import OXLINT_CONFIG, Run, draw_job, run_job
from benchmarks.changes.mutations import Mutation
from benchmarks.changes.packages import Cache, Package, call

HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


@dataclass(frozen=True)
class Hunk:
    path: str
    old: range
    new: range
    added: list[int]


def hunks(diff: str) -> list[Hunk]:
    found: list[Hunk] = []
    for section in re.split(r"^diff --git ", diff, flags=re.MULTILINE)[1:]:
        header, *bodies = re.split(r"^(?=@@ )", section, flags=re.MULTILINE)
        path = header.split("\n")[0].rpartition(" b/")[2]
        for body in bodies:
            old, old_size, new, new_size = (int(number or 1) for number in HUNK.match(body).groups())
            kept = [line for line in body.split("\n")[1:] if line.startswith((" ", "+"))]
            added = [number for number, line in enumerate(kept, new) if line.startswith("+")]
            found.append(Hunk(path, range(old, old + old_size), range(new, new + new_size), added))
    return found


class Change:
    """`base` and `head` are git trees, in a repository of its own under `folder`."""

    def __init__(self, package: Package, versions: tuple[str, str], cache: Cache, folder: Path, seed: int) -> None:
        self.package, self.cache = package, cache
        self.checkout = folder / "app"
        releases = [cache.release(package, version) for version in versions]
        self.old_sources, self.new_sources = (_sources(package, release) for release in releases)
        installers = ["npm", "pnpm"] if package.is_node else ["pip", "uv"]
        installer = random.Random(f"{seed} {package.name}").choice(installers)
        roots = [{path.split("/")[0] for path in sources} for sources in (self.old_sources, self.new_sources)]
        rng = random.Random(f"{seed} {package.name} {versions}")
        self.job = draw_job(package, sorted(roots[0] & roots[1]) or ["."], installer, rng)
        self.checkout.mkdir(parents=True, exist_ok=True)
        self._git("init", "-q")
        (folder / "git/info").mkdir(exist_ok=True)
        (folder / "git/info/attributes").write_text("* -text\n")
        self.base, self.head = (self._import(release) for release in releases)

    def _git(self, *arguments: str) -> str:
        return call("git", "--git-dir=../git", "--work-tree=.", *arguments, cwd=self.checkout)

    def _import(self, release: Path) -> str:
        shutil.rmtree(self.checkout)
        shutil.copytree(release, self.checkout)
        if self.package.is_node:
            manifest = self.checkout / "package.json"
            fields = json.loads(manifest.read_text()) | {"scripts": self.job.npm_scripts}
            manifest.write_text(json.dumps(fields, indent=2) + "\n")
            (self.checkout / ".oxlintrc.json").write_text(json.dumps(OXLINT_CONFIG))
        self._git("add", "--all", "--force")
        return self._git("write-tree").strip()

    def _check_out(self, tree: str) -> None:
        self._git("read-tree", "--reset", "-u", tree)
        self._git("clean", "-fdxq", "-e", "__pycache__")

    def mutated(self, tree: str, mutation: Mutation) -> str:
        """The tree with that line broken."""
        self._check_out(tree)
        file = self.checkout / mutation.path
        lines = file.read_bytes().decode().split("\n")
        assert lines[mutation.line - 1] == mutation.before
        lines[mutation.line - 1] = mutation.after
        file.write_bytes("\n".join(lines).encode())
        self._git("add", "--force", mutation.path)
        return self._git("write-tree").strip()

    def prose_only(self) -> str:
        """The base with only the change's edits to documents."""
        self._check_out(self.base)
        edited = self._git("diff", "--name-only", "--diff-filter=M", self.base, self.head, "--", "*.md", "*.rst")
        for path in edited.splitlines():
            self._git("checkout", self.head, "--", path)
        return self._git("write-tree").strip()

    def run(self, tree: str, move: str | None = None) -> Run:
        self._check_out(tree)
        # Python trusts its bytecode by a file's size and second, and two mutations can share both.
        for file in self.checkout.rglob("*.py"):
            os.utime(file, (0, zlib.crc32(file.read_bytes()) // 4))
        return run_job(self.job, self.cache.environment(self.package, self.job.installer, move), self.checkout)

    def diff(self, base: str, head: str, context: int = 3) -> str:
        return self._git("diff", "--find-renames", f"--unified={context}", base, head)

    def added_lines(self) -> list[tuple[str, int]]:
        changed = hunks(self.diff(self.base, self.head))
        return [(hunk.path, line) for hunk in changed if hunk.path in self.new_sources for line in hunk.added]

    def kept_lines(self) -> dict[tuple[str, int], int]:
        """Each source line of the base that the change leaves alone, with its number in the head."""
        changed = hunks(self.diff(self.base, self.head, context=0))
        kept = {}
        for path in sorted(self.old_sources.keys() & self.new_sources.keys()):
            removed = {line for hunk in changed if hunk.path == path for line in hunk.old}
            added = {line for hunk in changed if hunk.path == path for line in hunk.new}
            old = [line for line in _numbers(self.old_sources[path]) if line not in removed]
            new = [line for line in _numbers(self.new_sources[path]) if line not in added]
            kept |= {(path, before): after for before, after in zip(old, new, strict=False)}
        return kept

    def in_head(self, mutation: Mutation) -> Mutation:
        return replace(mutation, line=self.kept_lines()[mutation.path, mutation.line])


def _sources(package: Package, release: Path) -> dict[str, str]:
    files = sorted(file for pattern in package.source for file in release.glob(pattern))
    files = [file for file in files if not file.name.endswith("_test.go")]
    return {str(file.relative_to(release)): file.read_bytes().decode() for file in files}


def _numbers(source: str) -> range:
    return range(1, len(source.removesuffix("\n").split("\n")) + 1)
