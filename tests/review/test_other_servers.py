"""A GitHub that gives less than the stand-in does: a route is missing or forbidden, or a field is left out."""

import pytest

from tests.review.scenes import KEY_ERROR, TAX, failing_pull, finished_run, heading, traceback_log
from tests.standin import faults

FILES = {"shop/tax.py": ""}
# What GitHub's description lets a server leave out, or set to null.
OPTIONAL = {"permissions", "slug", "run_attempt", "run_started_at", "steps", "draft", "performed_via_github_app"}
NULLABLE = {"pull_requests", "head_branch", "completed_at", "workflow_name", "details_url"}


@pytest.mark.parametrize("status", [403, 404])
@pytest.mark.parametrize(
    "route",
    [
        "GET /git/trees/",
        r"GET /issues/\d+$",
        "/reactions$",
        "GET /annotations$",
        "GET /files$",
        "GET /repos/[^/]+/[^/]+$",
        "GET /permission$",
        "GET /workflows/",
    ],
)
def test_the_report_does_without_an_auxiliary_route(app, new_repo, comment_on, route, status):
    repo = new_repo(files=FILES)
    repo.commit(
        {".github/whyred.yml": f"rules: [{{id: a, contains: Odd, known: {{issue: '{repo.issue().html_url}'}}}}]"}
    )
    app.github.fail(faults.status(status, "Forbidden"), route, times=None)
    pull = repo.pull()
    pull.comment("/whyred mute", by="mallory")
    with app.github.lock:
        run = pull.run()
        run.job("test").fail(TAX)
        run.job("known").fail(traceback_log("OddError: odd"))
        run.job("slow").cancel()
        run.finish()
        pull.check("scan", app="scanner", title="1 finding", annotations=["Use of a weak hash"])
    comment = comment_on(pull)
    assert "3 of 4 checks failed" in comment
    assert KEY_ERROR in comment
    assert ("`issues: read`" if route.startswith("GET /issues") else "Known failure") in comment
    assert f"/blob/{pull.sha}/shop/tax.py#L4" in comment
    assert not app.logged("will try again", repository=repo.full_name)
    assert not app.logged("stopped", repository=repo.full_name, pr=pull.number)


def test_a_forbidden_log_or_config_does_not_stop_the_report(app, repo, comment_on):
    app.github.fail(faults.status(403, "Forbidden"), "GET /logs$|/contents/", times=None)
    comment = comment_on(failing_pull(repo, files={".github/whyred.yml": ""}))
    assert "whyred may not read its log" in comment
    assert "GitHub does not let the App read it" in comment
    assert "This PR leaves" not in comment


def test_annotations_that_are_down_do_not_hold_up_other_jobs(app, repo, comment_on):
    outage = app.github.fail(faults.status(502), "GET /annotations$", times=None)
    pull = repo.pull()
    with app.github.lock:
        run = pull.run()
        run.job("test").fail(TAX)
        run.job("slow").time_out()
    pull.wait_for_comment(KEY_ERROR)
    outage.clear()
    assert "2 of 2 checks failed" in comment_on(pull)


def test_a_log_that_is_served_only_after_its_run_is_read_then(app, repo, comment_on):
    missing = app.github.fail(faults.status(404), "GET /logs$", times=None)
    pull = repo.pull()
    run = pull.run()
    run.job("test").fail(TAX)
    assert "it has no log" in comment_on(pull)
    missing.clear()
    run.finish()
    assert KEY_ERROR in comment_on(pull)


def test_a_server_without_actions_still_gets_other_cis_reported(app, repo, comment_on):
    app.github.fail(faults.status(404), "GET /actions/", times=None)
    pull = repo.pull()
    pull.status("deploy", "failure", "error: no such bucket")
    assert "no such bucket" in comment_on(pull)


def test_a_file_is_looked_up_where_the_tree_is_cut_short(app, new_repo, comment_on):
    app.github.fail(faults.reply({"tree": [], "truncated": True}), "GET /git/trees/", times=None)
    logs = {"one": traceback_log(path="/srv/till/shop/tax.py"), "two": traceback_log("OSError: no", "/srv/other.py")}
    comment = comment_on(failing_pull(new_repo(files=FILES), logs))
    assert "/shop/tax.py#L4)" in comment
    assert "At `/srv/other.py:4`" in comment


def test_commands_are_obeyed_where_no_reaction_is_taken(app, repo, comment_on):
    repo.installation.grant(actions="write")
    repo.collaborators["bob"] = "write"
    app.github.fail(faults.status(404), "/reactions$", times=None)
    run = finished_run(pull := repo.pull(), {"test": TAX})
    pull.comment("/whyred retry", by="bob")
    assert "re-ran" in comment_on(pull)
    assert run.attempt == 2


def test_the_barest_replies_will_do(github, start_server):
    def bare(fields):
        if "client_id" in fields:  # The App, here an enterprise's.
            fields["owner"] = {"id": 1, "slug": "acme"}
        return {name: None if name in NULLABLE else value for name, value in fields.items() if name not in OPTIONAL}

    github.fail(faults.rewritten(bare), times=None)
    server = start_server()
    repo = github.repository("acme/app")
    repo.installation.grant(actions="write")
    repo.collaborators["bob"] = "write"
    run = finished_run(pull := repo.pull(), {"test": TAX})
    pull.wait_for_comment(KEY_ERROR)
    pull.comment("/whyred retry", by="bob")
    pull.wait_for_comment("⏳")
    run["test"].succeed()
    run.finish()
    server.settle()
    assert [heading(comment.body)[0] for comment in pull.bot_comments] == ["✅"]
