"""The packages of `packages.yml`: their releases and their tools, fetched once into a cache."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import yaml

REPOSITORY = Path(__file__).resolve().parents[2]
PYTHON_TOOLS = ["pytest==8.3.5", "ruff==0.9.10", "flake8==7.1.2"]
# One list for all, since each further `node_modules` costs as much as ten jobs.
NODE_TOOLS = ["tape@5.9.0", "mocha@10.8.2", "eslint@8.57.1", "oxlint@1.0.0", "should@13.2.3", "dequal@2.0.3"]
NODE_TOOLS += ["inherits@2.0.4", "minimalistic-assert@1.0.1", "reusify@1.0.4"]
DEBIAN_RELEASES = ["bookworm", "trixie"]
# pip asks a source distribution's backend for its name.
FETCHERS = ["uv==0.8.22", "setuptools==75.8.0", "wheel==0.45.1", "setuptools-scm==8.1.0", "flit-core==3.10.1"]
FETCHERS += ["hatchling==1.27.0"]


@dataclass(frozen=True)
class Package:
    name: str
    language: str
    versions: list[str]
    source: list[str]
    tests: str
    build: str | None = None
    requires: list[str] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)

    @property
    def is_node(self) -> bool:
        return self.language == "javascript"

    @property
    def is_own(self) -> bool:
        """It is this project, and its versions are commits."""
        return self.name == "whyred"

    @property
    def slug(self) -> str:
        return self.name.removeprefix("@").removeprefix("golang-github-").removesuffix("-dev").replace("/", "-")

    def pins(self, move: str | None) -> list[str]:
        tools, separator = (NODE_TOOLS, "@") if self.is_node else (PYTHON_TOOLS, "==")
        pins = [*tools, *self.requires]
        if move:
            pins.append(move)
        return sorted({pin.rpartition(separator)[0]: pin for pin in pins}.values())


@dataclass(frozen=True)
class Environment:
    """Installed tools, and the command that installed them with what it printed."""

    folder: Path
    command: str
    output: str


def load(group: str) -> list[Package]:
    groups = yaml.safe_load(Path(__file__).with_name("packages.yml").read_text())
    return [Package(**entry) for entry in groups[group]]


def call(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True)
    return done.stdout.decode(errors="replace")


def _unpack(archive: Path, folder: Path) -> Path:
    """The package's top folder."""
    if archive.suffix != ".deb":
        with tarfile.open(archive) as tar:
            tar.extractall(folder, filter="data")
        return next(folder.iterdir())
    call("dpkg-deb", "--extract", archive, folder)
    modules = folder / "usr/share/gocode/src"
    root = next(modules.glob("*/*/*"))
    if not (root / "go.mod").exists():
        (root / "go.mod").write_text(f"module {root.relative_to(modules)}\n")
    return root


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tools = folder / "tools"
        if not (self.tools / "node_modules/.bin/pnpm").exists():
            call(sys.executable, "-m", "venv", self.tools)
            call(self.tools / "bin/pip", "install", *FETCHERS)
            call("npm", "install", "--prefix", self.tools, "pnpm@9.15.9")

    def release(self, package: Package, version: str) -> Path:
        """The folder that holds a release's files."""
        folder = self.folder / "releases" / f"{package.slug}-{version}"
        if folder.exists():
            return folder
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            scratch = Path(name)
            self._download(package, version, scratch)
            root = _unpack(next(scratch.iterdir()), scratch / "unpacked")
            # The packager wrote these, so no pull request would hold them.
            (root / "PKG-INFO").unlink(missing_ok=True)
            for metadata in list(root.rglob("*.egg-info")):
                shutil.rmtree(metadata)
            root.rename(folder)
        return folder

    def _download(self, package: Package, version: str, folder: Path) -> None:
        if package.is_own:
            call("git", "archive", "--prefix=whyred/", "-o", folder / "whyred.tar", version, cwd=REPOSITORY)
        elif package.is_node:
            call("npm", "pack", "--ignore-scripts", f"{package.name}@{version}", cwd=folder)
        elif package.language == "go":
            call("apt-get", *self._apt_options(), "download", f"{package.name}={version}", cwd=folder)
        else:
            options = ["--no-deps", "--no-binary", ":all:", "--no-build-isolation"]
            call(self.tools / "bin/pip", "download", *options, f"{package.name}=={version}", cwd=folder)

    def _apt_options(self) -> list[str]:
        """Options for package lists of our own, from the machine's mirror, which leave the machine's lists alone."""
        folder = self.folder / "apt"
        options = [f"-oDir::Etc::sourcelist={folder}/sources.list", "-oDir::Etc::sourceparts=-"]
        options += [f"-oDir::State::lists={folder}/lists", f"-oDir::Cache={folder}"]
        if not (folder / "pkgcache.bin").exists():
            mirror = call("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()[0]
            (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
            (folder / "sources.list").write_text("".join(f"deb {mirror} {name} main\n" for name in DEBIAN_RELEASES))
            call("apt-get", *options, "update")
        return options

    def environment(self, package: Package, installer: str, move: str | None = None) -> Environment:
        if package.is_own:
            return Environment(Path(sys.prefix), "pip install -q -r requirements-dev.txt", "")
        if package.language == "go":
            # The standard library takes longer to build than a job may.
            call("env", f"GOCACHE={self.folder}/go/go-build", "go", "build", "testing")
            return Environment(self.folder / "go", "go mod download", "go: no module dependencies to download\n")
        pins = package.pins(move)
        folder = self.folder / "environments" / hashlib.sha256(repr((installer, pins)).encode()).hexdigest()[:12]
        record = folder / "installer.txt"
        if not record.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            record.write_text(self._install(installer, pins, folder))
        commands = {"pip": "pip install -r requirements.txt", "uv": "uv pip install -r requirements.txt"}
        return Environment(folder, commands.get(installer, f"{installer} install"), record.read_text())

    def _install(self, installer: str, pins: list[str], folder: Path) -> str:
        if installer in ("npm", "pnpm"):
            (folder / "package.json").write_text("{}")
            if installer == "npm":
                return call("npm", "install", "--no-audit", "--ignore-scripts", *pins, cwd=folder)
            return call(self.tools / "node_modules/.bin/pnpm", "add", "--ignore-scripts", *pins, cwd=folder)
        python = folder / "bin/python"
        call(self.tools / "bin/uv", "venv", "--python", sys.executable, folder)
        if installer == "uv":
            return call(self.tools / "bin/uv", "pip", "install", "--python", python, *pins)
        return call(self.tools / "bin/pip", "--python", python, "install", "--no-compile", *pins)
