"""Does the command that whyred offers reproduce the failure?

.venv/bin/python -m benchmarks.commands FOLDER [--command WHYRED] [--only TEXT] [--verbose]

Each job of jobs.yml runs on a broken project of projects.yml, with the real tools. Their output is wrapped as an
Actions log, and the first cause's command is run at the root of a fresh checkout, without the job's variables.
It reproduces the failure if it fails and prints what the job did. Logs and outcomes are cached in FOLDER.

The tools must be on PATH: pytest, tox, nox, uv, poetry, mypy, ruff, npm, pnpm, Yarn 1, Go, Cargo, CMake, make and
Maven. Install jest, vitest, mocha, eslint and typescript into FOLDER/node_modules, where each checkout finds them.
Maven runs offline, so its local repository must have what the project in projects.yml names.
"""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click
import yaml

from bot.diagnosis import diagnose
from bot.report.files.paths import find_files
from bot.report.files.start_folder import files_needed_by, started_in_its_folder

WORKSPACE = "/home/runner/work/app/app"
HERE = Path(__file__).parent

Job = dict[str, Any]


class Bench:
    def __init__(self, folder: Path, whyred: str) -> None:
        self._folder = folder
        self._whyred = shlex.split(whyred)
        self._checkout = folder / "work/app/app"
        (folder / "cache").mkdir(parents=True, exist_ok=True)

    def outcome(self, job: Job) -> tuple[str, str]:
        """How the offered command did, and the command."""
        log = self._cached([job], lambda: self._log(job))
        if not (command := self._offered(log, job)):
            return "none", ""
        return self._cached([job, command], lambda: self._try(job, command)).read_text().partition("\n")[0], command

    def _offered(self, log: Path, job: Job) -> str | None:
        """As in the comment, which has the repository's list of files. Another whyred is asked to `explain`."""
        if self._whyred:
            explained = subprocess.run([*self._whyred, "explain", "--format", "json", log], capture_output=True)
            return next((cause["reproduce"] for cause in json.loads(explained.stdout)["causes"]), None)
        cause = diagnose(log).causes[0]
        paths = [cause.location.path, *files_needed_by(cause)] if cause.location else []
        return started_in_its_folder(cause, find_files(paths, job["files"], repository="app")).reproduce

    def _cached(self, key: list[object], make: Callable[[], str]) -> Path:
        file = self._folder / "cache" / hashlib.sha256(json.dumps(key).encode()).hexdigest()[:12]
        if not file.exists():
            file.write_text(make())
        return file

    def _try(self, job: Job, command: str) -> str:
        self._check_out(job)
        status, output = self._run(command, ".", {})
        if status == 0:
            return f"passes\n{output}"
        return f"reproduces\n{output}" if job["prints"] in output else f"fails otherwise\n{output}"

    def _log(self, job: Job) -> str:
        self._check_out(job)
        lines = ["Current runner version: '2.329.0'", "##[group]Run actions/checkout@v5", "with:", "##[endgroup]"]
        lines.append(f"Working directory is '{WORKSPACE}'")
        for step in job["steps"]:
            given = {"run": step} if isinstance(step, str) else step
            script = given["run"].strip().replace("${{github.workspace}}", str(self._checkout))
            env = job.get("env", {}) | given.get("env", {})
            runner = {"CI": "true", "GITHUB_WORKSPACE": str(self._checkout)}
            status, output = self._run(script, given.get("working-directory", "."), runner | env)
            lines += [f"##[group]Run {script.splitlines()[0]}", *script.splitlines(), "shell: /usr/bin/bash -e {0}"]
            lines += ["env:", *(f"  {name}: {value}" for name, value in env.items())] if env else []
            lines += ["##[endgroup]", *output.splitlines()]
            if status:
                break
        if not status or job["prints"] not in output:
            raise click.ClickException(f"The job {job['steps']} did not fail as it should:\n{output}")
        lines += [f"##[error]Process completed with exit code {status}.", "Cleaning up orphan processes"]
        text = "".join(f"2026-09-28T09:15:00.0000000Z {line}\n" for line in lines)
        return text.replace(str(self._checkout), WORKSPACE)

    def _check_out(self, job: Job) -> None:
        shutil.rmtree(self._checkout, ignore_errors=True)
        for name, text in job["files"].items():
            file = self._checkout / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text if isinstance(text, str) else json.dumps(text))
            if str(text).startswith("#!"):
                file.chmod(0o755)

    def _run(self, script: str, folder: str, env: Mapping[str, str]) -> tuple[int, str]:
        variables = {name: value for name, value in os.environ.items() if name != "CI"}
        variables["PATH"] = f"{self._folder}/node_modules/.bin:{variables['PATH']}"
        done = subprocess.run(
            ["bash", "-ec", script],
            cwd=self._checkout / folder,
            env={**variables, **env},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=600,
        )
        return done.returncode, done.stdout.decode(errors="replace")


def jobs() -> dict[str, Job]:
    """By name, each with all its files: the project's, in the folder that the job is `under`, and then its own."""
    projects = yaml.safe_load((HERE / "projects.yml").read_text())
    listed: dict[str, Job] = yaml.safe_load((HERE / "jobs.yml").read_text())
    for name, job in listed.items():
        project = projects[name.split("/")[1]]
        files = {job.get("under", "") + path: text for path, text in project["files"].items()}
        job.update(files=files | job.get("files", {}), prints=job.get("prints", project["prints"]))
    return listed


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
@click.option("--command", default="", help="How to start another whyred than this tree's.")
@click.option("--only", default="", metavar="TEXT", help="Only the jobs with this in their name.")
@click.option("--verbose", is_flag=True, help="Show the commands that reproduce, too.")
def main(folder: Path, command: str, only: str, verbose: bool) -> None:
    bench = Bench(folder, command)
    outcomes: Counter[str] = Counter()
    for name, job in jobs().items():
        if only in name:
            outcome, offered = bench.outcome(job)
            outcomes[outcome] += 1
            if verbose or outcome != "reproduces":
                click.echo(f"{name:32} {outcome:16} {offered}")
    click.echo(f"Of {outcomes.total()}: " + ", ".join(f"{outcome} {count}" for outcome, count in outcomes.items()))


if __name__ == "__main__":
    main()
