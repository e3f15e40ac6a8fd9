"""`gh run view --log-failed | whyred explain -`."""

import json

from tests.review.scenes import KEY_ERROR, TAX, VALUE_ERROR, finished_run, traceback_log


def test_explain_reads_what_gh_prints(github, client):
    jobs = {"test (3.12)": TAX, "lint": None, "smoke test": traceback_log(VALUE_ERROR)}
    run = finished_run(github.repository("acme/app").pull(), jobs)
    run["smoke test"].steps.insert(1, ("Pull the image", "success"))  # So the archive lacks its steps' own files.
    # This is the one host that gh will ask without TLS.
    proxy, github.api_url = github.api_url, "http://api.github.localhost"
    settings = {"GH_HOST": "github.localhost", "HTTP_PROXY": proxy, "GH_TOKEN": github.token, "GH_TELEMETRY": "false"}

    view = f"gh run view {run.id} --repo acme/app --log-failed"
    printed = client("sh", "-c", view, **settings)
    explained = client("sh", "-c", f"{view} | whyred explain --format json -", **settings)

    labels = {tuple(line.split("\t")[:2]) for line in printed.splitlines()}
    assert labels == {("test (3.12)", "Run tests"), ("smoke test", "UNKNOWN STEP")}
    causes = {
        log["log"]: [cause["message"] for cause in log["causes"]] for log in map(json.loads, explained.splitlines())
    }
    assert causes == {"-:test (3.12)": [KEY_ERROR], "-:smoke test": [VALUE_ERROR]}
