"""The documented workflows, unchanged, as act runs them: triggers, conditions, the install and the review."""

import json
import re
import shutil

import pytest
import yaml

from tests.review.scenes import KEY_ERROR, NEW, TAX, failing_pull, finished_run, heading
from tests.server import CHECKOUT


@pytest.fixture
def repo(github):
    repo = github.repository("acme/app", private=True)
    finished_run(repo, {"test": None})
    return repo


@pytest.fixture
def act(github, repo, client, tmp_path):
    """Runs an example on the newest event of a kind, with a token that has only the example's permissions."""
    action = tmp_path / "action"
    for name in ("bot", "config", "script"):
        shutil.copytree(CHECKOUT / name, action / name)
    for file in (CHECKOUT / "action.yml", *CHECKOUT.glob("requirements*.txt")):
        shutil.copy(file, action)

    def act(example, event, status=0, **variables):
        path = CHECKOUT / "examples" / example
        workflow = yaml.safe_load(path.read_text())
        granted = workflow["permissions"] or workflow["jobs"]["whyred"]["permissions"]
        token = github.workflow_token(repo, {name.replace("-", "_"): level for name, level in granted.items()})
        payload = next(each.payload for each in reversed(github.events) if each.name == event)
        (tmp_path / "event.json").write_text(json.dumps(payload))
        variables |= {
            "GITHUB_API_URL": github.api_url,
            "GITHUB_REPOSITORY": repo.full_name,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": CHECKOUT / ".venv/clients/wheels",
        }
        return client(
            *("act", event, "--workflows", path, "--eventpath", "event.json", "--no-cache-server"),
            *("--platform", "ubuntu-latest=-self-hosted", "--local-repository", f"OWNER/whyred@main={action}"),
            f"--secret=GITHUB_TOKEN={token}",
            *(f"--env={name}={value}" for name, value in variables.items()),
            ACT_DISABLE_VERSION_CHECK="1",
            status=status,
        )

    return act


def test_the_workflow_of_its_own_comments_when_a_run_ends(repo, act):
    pull = failing_pull(repo)
    printed = act("whyred.yml", "workflow_run")
    [comment] = pull.comments
    assert (heading(comment.body), KEY_ERROR in comment.body) == (NEW, True)
    assert "state=failed" in printed


def test_it_comments_when_another_ci_ends_last(repo, act):
    finished_run(pull := repo.pull(), {"test": None})
    pull.status("deploy/preview", "failure", "The build failed")
    act("whyred.yml", "status")
    assert "deploy/preview" in pull.comments[0].body


def test_it_takes_no_runner_for_a_comment_that_is_no_command(github, repo, act):
    failing_pull(repo).comment("Looks good")
    assert "Install whyred" not in act("whyred.yml", "issue_comment")
    assert github.calls == []


def test_the_last_job_comments_on_the_job_that_it_needs(repo, act):
    run = (pull := repo.pull()).run()
    run.job("test").fail(TAX)
    run.job("whyred")
    printed = act("last-job.yml", "pull_request", status=1, GITHUB_RUN_ID=run.id)  # `make test` finds no Makefile.
    [comment] = pull.comments
    assert (heading(comment.body), KEY_ERROR in comment.body) == (NEW, True)
    assert re.search(r"\[CI/whyred *\] .*Job succeeded", printed)
