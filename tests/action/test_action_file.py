"""action.yml's own steps, in a clean folder. They are given wheels made of what is installed here, and no index."""

import os
import re
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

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


def test_its_steps_install_whyred_and_comment(repo, environment, tmp_path):
    pull = failing_pull(repo)
    for pin in ["uv", *pins("requirements-action.txt")]:
        repack(pin.partition("==")[0], tmp_path)
    workspace = tmp_path / "workspace"
    workspace.mkdir()
    (workspace / "click.py").write_text("raise SystemExit('the pull request was run')")
    offline = {"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": tmp_path, "UV_OFFLINE": 1, "UV_FIND_LINKS": tmp_path}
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


def test_its_pins_are_the_servers():
    assert set(pins("requirements-action.txt")) <= set(pins("requirements.txt"))


def test_the_docs_show_the_examples_that_are_checked():
    page = (CHECKOUT / "docs/action.md").read_text()
    for example in (CHECKOUT / "examples").glob("*.yml"):
        assert re.sub(r" # zizmor: .*", "", example.read_text()) in page
