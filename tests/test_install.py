"""What `pip install` gives works away from the checkout. Dependencies are borrowed, so that nothing is downloaded."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
LOG = 'Traceback (most recent call last):\n  File "tax.py", line 4, in rate\nKeyError: 3\n'


def run(*command, cwd, stdin=None):
    result = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def source(tmp_path):
    source = tmp_path / "source"
    for folder in ("bot", "config"):
        shutil.copytree(CHECKOUT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE", "app.yml", ".gitignore"):
        shutil.copy(CHECKOUT / file, source)
    return source


def wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)  # By way of the sdist, so that is tested too.
    return next(source.glob("dist/*.whl"))


def git_url(source):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "."), ("commit", "-m", "Release")):
        run(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


def files_in(folder):
    return {file.relative_to(folder) for file in folder.rglob("*.*") if "__pycache__" not in file.parts}


@pytest.mark.parametrize("publish", [wheel, git_url])
def test_an_installed_whyred_is_whole(source, tmp_path, publish):
    venv.create(tmp_path / "venv", symlinks=True)
    (site_packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python, whyred = tmp_path / "venv/bin/python", tmp_path / "venv/bin/whyred"
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed", "--disable-pip-version-check")
    run(python, "-m", "pip", "install", *offline, publish(source), cwd=tmp_path)

    installed = site_packages / "bot"
    assert files_in(installed) >= files_in(source / "bot") | {Path("app.yml")}
    assert files_in(installed / "config") == files_in(source / "config")
    shutil.rmtree(source)

    packs = run(python, "-c", "import bot.shipped; print(bot.shipped.PACKS)", cwd=tmp_path)
    assert packs.strip() == str(installed / "config" / "packs")
    load = "import sys, bot.rules.packs as packs; print(bool(packs.entries()), 'yaml' in sys.modules)"
    assert run(python, "-c", load, cwd=tmp_path) == "True False\n", "the first run parsed the packs"
    answer = json.loads(run(whyred, "explain", "--format", "json", "-", cwd=tmp_path, stdin=LOG))
    assert answer["causes"][0]["rule"] == "python/exception"
    assert run(whyred, "check", installed / "config" / "example.yml", cwd=tmp_path).startswith("✓")
    assert "--no-worker" in run(whyred, "serve", "--help", cwd=tmp_path)

    (installed / "config/packs/acme.yml").write_text("rules: [{id: tax, contains: x}]")
    load = "import bot.rules.packs as packs; print(*(entry.id for entry in packs.entries()))"
    assert "acme/tax" in run(python, "-c", load, cwd=tmp_path).split()
