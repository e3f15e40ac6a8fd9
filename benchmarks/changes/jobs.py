"""A CI job: its steps, a run of them with the real tools, and the log that GitHub Actions would keep of it."""

import os
import random
import re
import resource
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.changes.packages import Environment, Package

WORKSPACE = "/home/runner/work/app/app"
HOSTED_PYTHON = f"/opt/hostedtoolcache/Python/{sys.version.split()[0]}/x64"
CPU_LIMIT = 8
MEMORY_LIMIT_KB = 4_000_000
LINTERS = {
    "python": [
        "ruff check --isolated --no-cache --select E9,F63,F7,F82 {}",
        "flake8 --isolated --select=E9,F63,F7,F82 --show-source --statistics -j1 {}",
    ],
    "javascript": [
        "eslint --no-eslintrc --no-inline-config --env node,browser,amd,es2022 --rule 'no-undef: 2' {}",
        "oxlint -c .oxlintrc.json {}",
    ],
    "go": ["go vet .", "go build ."],
}
OXLINT_CONFIG = {
    "env": {"node": True, "browser": True, "amd": True, "es2022": True},
    "globals": {"arguments": "readonly"},
    "rules": {"no-undef": "error"},
}
STOP_FLAGS = {"pytest": "-x", "unittest": "-f", "mocha": "--bail", "go test": "-failfast"}
LAYOUTS = ["steps", "steps", "script", "chain", "always", "tests only"]
# The closing summaries of pytest, unittest, mocha, and tape or node:test. The product's packs must not mark their work.
COUNTS = [
    r"(\d+) (?:passed|failed|skipped|xfailed|xpassed|errors?)\b(?=.* in [\d.]+s)",
    r"^Ran (\d+) tests? in",
    r"^  (\d+) (?:passing|failing|pending)",
    r"^[#ℹ] tests (\d+)",
]


class Runaway(Exception):
    """The job spun until it was stopped."""


@dataclass(frozen=True)
class Step:
    name: str
    script: str
    always: bool = False


@dataclass(frozen=True)
class Job:
    layout: str
    installer: str
    steps: list[Step]
    npm_scripts: dict[str, str]


@dataclass(frozen=True)
class StepResult:
    step: Step
    status: int | None
    """None if it was skipped."""
    output: str

    @property
    def conclusion(self) -> str:
        return {None: "skipped", 0: "success"}.get(self.status, "failure")


@dataclass(frozen=True)
class Run:
    environment: Environment
    results: list[StepResult]

    @property
    def passed(self) -> bool:
        return all(result.status == 0 for result in self.results)

    @property
    def tests_run(self) -> int:
        """By the closing summary, so none if the runner did not start or did not get that far."""
        output = re.sub(r"\x1b\[[\d;]*m", "", self.results[-1].output)
        counted = sum(int(count) for pattern in COUNTS for count in re.findall(pattern, output, re.MULTILINE))
        if re.search(r"^(PASS|FAIL)\n(ok|FAIL|exit status)", output, re.MULTILINE):  # Go gives no number.
            return len(re.findall(r"^--- (?:PASS|FAIL|SKIP)", output, re.MULTILINE))
        return counted

    @property
    def steps(self) -> list[dict[str, str]]:
        return [
            {"name": result.step.name, "run": result.step.script, "conclusion": result.conclusion}
            for result in self.results
        ]


def draw_job(package: Package, to_lint: list[str], installer: str, rng: random.Random) -> Job:
    """A job of a random shape. The tests come last in each, so a run is whole if they all ran."""
    layout = rng.choice(LAYOUTS)
    if package.build and layout in ("always", "tests only"):
        layout = "steps"
    check = package.build or rng.choice(_linters(package)).format(" ".join(to_lint))
    tests = package.tests
    if rng.random() < 0.25:
        tests = " ".join([tests, *(flag for tool, flag in STOP_FLAGS.items() if tool in tests)])
    chain = f"{check} && {tests}"
    npm_scripts = {}
    if package.is_node:
        npm_scripts = {"lint": check, "test": chain if layout == "chain" else tests}
        check, tests, chain = "npm run lint", "npm test", "npm test"
    first = Step("Build" if package.build else "Lint", check)
    steps = {
        "steps": [first, Step("Test", tests)],
        "always": [first, Step("Test", tests, always=True)],
        "script": [Step("Check", f"{check}\n{tests}")],
        "chain": [Step("Check", chain)],
        "tests only": [Step("Test", tests)],
    }
    return Job(layout, installer, steps[layout], npm_scripts)


def _linters(package: Package) -> list[str]:
    if package.is_own:  # It runs in this project's environment, which has only ruff.
        return LINTERS["python"][:1]
    return LINTERS[package.language]


def run_job(job: Job, environment: Environment, checkout: Path) -> Run:
    if job.npm_scripts:
        (checkout / "node_modules").unlink(missing_ok=True)
        (checkout / "node_modules").symlink_to(environment.folder / "node_modules")
    results: list[StepResult] = []
    for step in job.steps:
        if step.always or all(result.status == 0 for result in results):
            results.append(_run_step(step, environment, checkout))
        else:
            results.append(StepResult(step, None, ""))
    return Run(environment, results)


def _run_step(step: Step, environment: Environment, checkout: Path) -> StepResult:
    variables = {
        "PATH": f"{environment.folder}/bin:{os.environ['PATH']}",
        "HOME": str(checkout.parent),
        "LANG": "C.UTF-8",
        "CI": "true",
        "PYTHONPATH": f"{checkout}/src:{checkout}",
        "CFLAGS": f"-I{sysconfig.get_path('include')}",
        "GOCACHE": f"{environment.folder}/go-build",
        "npm_config_update_notifier": "false",
    }
    # A mutation can make a loop endless. Output goes to a file, whose size can be limited too.
    limits = f"ulimit -t {CPU_LIMIT} -c 0 -f 50000 -d {MEMORY_LIMIT_KB}"
    script, output = checkout.parent / "step.sh", checkout.parent / "step.txt"
    script.write_text(step.script + "\n")
    started = _cpu_seconds()
    with output.open("wb") as file:
        command = ["timeout", "-s", "KILL", "600", "bash", "-c", f'{limits}; exec bash -e "$0"', script]
        done = subprocess.run(command, cwd=checkout, env=variables, stdin=subprocess.DEVNULL, stdout=file, stderr=file)
    if done.returncode and (_cpu_seconds() - started > CPU_LIMIT - 0.5 or done.returncode == -9):
        raise Runaway
    status = done.returncode if done.returncode >= 0 else 128 - done.returncode
    return StepResult(step, status, output.read_text(errors="replace"))


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def actions_log(run: Run, checkout: Path, *, days_ago: int, is_pull_request: bool = False) -> str:
    """The tools' output in a written wrapper, with a hosted runner's paths."""
    start = datetime(2026, 9, 28, 9, 15, tzinfo=UTC) - timedelta(days=days_ago)
    image = start - timedelta(days=start.weekday())  # Hosted images are renewed weekly.
    ref = "refs/remotes/pull/12/merge" if is_pull_request else "-B main refs/remotes/origin/main"
    lines = [
        "Current runner version: '2.329.0'",
        *_group("Runner Image", "Image: ubuntu-24.04", f"Version: {image:%Y%m%d}.1.0"),
        *_group("GITHUB_TOKEN Permissions", "Contents: read", "Metadata: read"),
        "Secret source: Actions",
        "Prepare workflow directory",
        f"Download action repository 'actions/checkout@v5' (SHA:{'1' * 40})",
        "Complete job name: ci",
        *_group("Run actions/checkout@v5", "with:", "  repository: example/app", "  fetch-depth: 1"),
        "Syncing repository: example/app",
        *_group("Getting Git version info", f"Working directory is '{WORKSPACE}'", "git version 2.51.0"),
        *_group("Checking out the ref", f"[command]/usr/bin/git checkout --progress --force {ref}"),
    ]
    if is_pull_request:
        lines.insert(-1, "HEAD is now at 3f2a1bc Merge 9d8e7f6 into 1a2b3c4")
    installed = StepResult(Step("Install", run.environment.command), 0, run.environment.output)
    for result in [installed, *run.results]:
        if result.status is None:
            continue
        script = result.step.script.splitlines()
        echoed = [f"\x1b[36;1m{line}\x1b[0m" for line in script]
        lines += _group(f"Run {script[0]}", *echoed, "shell: /usr/bin/bash -e {0}")
        lines += _on_a_runner(result.output, run.environment.folder, checkout).splitlines()
        if result.status:
            lines.append(f"##[error]Process completed with exit code {result.status}.")
    lines += ["Post job cleanup.", "[command]/usr/bin/git version", "git version 2.51.0"]
    lines.append("Cleaning up orphan processes")
    times = (start + timedelta(milliseconds=7 * index) for index in range(len(lines)))
    return "".join(f"{time:%Y-%m-%dT%H:%M:%S.%f}0Z {line}\n" for time, line in zip(times, lines, strict=True))


def _group(title: str, *lines: str) -> list[str]:
    return [f"##[group]{title}", *lines, "##[endgroup]"]


def _on_a_runner(output: str, tools: Path, checkout: Path) -> str:
    relative = os.path.relpath(tools, checkout)
    paths = {
        f"{relative}/node_modules": "node_modules",
        f"{tools}/node_modules": f"{WORKSPACE}/node_modules",
        relative: os.path.relpath(HOSTED_PYTHON, WORKSPACE),
        str(tools): HOSTED_PYTHON,
        sys.base_prefix: HOSTED_PYTHON,
        str(checkout): WORKSPACE,
        str(checkout.parent): "/home/runner/work/_temp",
    }
    for here, there in paths.items():
        output = output.replace(here, there)
    return output
