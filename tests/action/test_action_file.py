"""action.yml's own steps, in a clean folder. They are given wheels made of what is installed here, and no index."""

import os
import re
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
import yaml

from tests.review.scenes import KEY_ERROR, failing_pull

CHECKOUT = Path(__file__).parents[2]
ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text())


def pins(name):
    return [line for line in (CHECKOUT / name).read_text().splitlines() if "==" in line]


def repack(name, folder):
    distribution = metadata.distribution(name)
    tag = re.search(r"Tag: (\S+)", distribution.read_text("WHEEL"))[1]
    with zipfile.ZipFile(folder / f"{re.sub(r'[-.]', '_', name)}-{distribution.version}-{tag}.whl", "w") as wheel:
        for file in distribution.files:
            if file.parts[-2:] == ("bin", name):
                wheel.write(file.locate(), f"{name}-{distribution.version}.data/scripts/{name}")
            elif file.suffix != ".pyc" and ".." not in file.parts:
                wheel.write(file.locate(), str(file))


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    for pin in pins("requirements-action.txt"):
        repack(pin.partition("==")[0], folder)
    return folder


def test_its_steps_install_whyred_from_pips_mirror_and_comment(repo, environment, wheels, tmp_path):
    pull = failing_pull(repo)
    workspace = tmp_path / "workspace"
    workspace.mkdir()
    (workspace / "click.py").write_text("raise SystemExit('the pull request was run')")
    (tmp_path / "pip.conf").write_text(f"[global]\nno-index = true\nfind-links = {wheels}\n")
    offline = {"PIP_CONFIG_FILE": tmp_path / "pip.conf", "UV_OFFLINE": 1}
    variables = environment("workflow_run", **offline, GITHUB_ACTION_PATH=CHECKOUT)
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{variables['PATH']}"
    expressions = {"${{ github.token }}": variables.pop("GITHUB_TOKEN"), "${{ job.check_run_id }}": ""}

    for step in ACTION["runs"]["steps"]:
        assert "${{" not in step["run"]
        own = {name: expressions[value] for name, value in step.get("env", {}).items()}
        command = ["bash", "-e", "-o", "pipefail", "-c", step["run"]]
        done = subprocess.run(command, cwd=workspace, env=variables | own, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    assert KEY_ERROR in pull.comments[0].body
    assert re.findall(r"(?m)^\w+", Path(variables["GITHUB_OUTPUT"]).read_text()) == list(ACTION["outputs"])


def install(tmp_path, python, **variables):
    """`python` is the shell script that stands for the runner's python3."""
    (tmp_path / "python3").write_text(f"#!/bin/bash\n{python}\n")
    (tmp_path / "python3").chmod(0o755)
    offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "UV_OFFLINE": "1"}
    variables |= offline | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "RUNNER_TEMP": str(tmp_path)}
    return subprocess.run([CHECKOUT / "script/action", "install"], env=variables, capture_output=True, text=True)


def test_without_a_mirror_uv_installs_them(wheels, tmp_path):
    repack("uv", tmp_path)
    hiding_pips_settings = f'[ "$3" = config ] || exec {sys.executable} "$@"'
    done = install(tmp_path, hiding_pips_settings, PIP_FIND_LINKS=str(tmp_path), UV_FIND_LINKS=str(wheels))
    assert done.returncode == 0, done.stdout + done.stderr
    assert (tmp_path / "whyred-packages/click").is_dir()


@pytest.mark.parametrize(
    "runner",
    [
        "sys.version_info = (3, 15, 0)",
        "sysconfig.get_platform = lambda: 'win-arm64'",
        "sysconfig.get_config_vars()['HOST_GNU_TYPE'] = 'x86_64-pc-linux-musl'",
    ],
)
def test_a_runner_without_wheels_is_told_which_to_use(tmp_path, runner):
    done = install(tmp_path, f'exec {sys.executable} -c "import sys, sysconfig; {runner}$2"')
    assert (done.returncode, done.stderr) == (1, "")
    assert re.fullmatch(r"::error::.*needs Python.*`runs-on: ubuntu-latest`.*\n", done.stdout)


def test_its_pins_are_the_servers():
    assert set(pins("requirements-action.txt")) <= set(pins("requirements.txt"))


def test_the_docs_show_the_examples_that_are_checked():
    page = (CHECKOUT / "docs/action.md").read_text()
    for example in (CHECKOUT / "examples").glob("*.yml"):
        assert re.sub(r" # zizmor: .*", "", example.read_text()) in page
