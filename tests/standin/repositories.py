"""Repositories, with their commits, pull requests, issues and comments."""

import itertools
from collections import defaultdict

from tests.standin import payloads
from tests.standin.actions import Run
from tests.standin.checks import CheckRun, Status
from tests.standin.logs import with_checkout
from tests.standin.world import atomic


class Repository:
    default_branch = "main"
    longest_comment = 65_536

    def __init__(self, github, full_name, *, private=False, files=None, parent=None):
        self.github = github
        self.id = github.new_id()
        self.full_name = full_name
        self.owner, self.name = full_name.split("/")
        self.private = private
        self.parent = parent
        self.archived = False
        self.installation = None
        self.created_at = github.now()
        self.collaborators = {}  # Login: "read", "write" or "admin".
        self.trees = {}  # SHA: {path: contents}.
        self.parents = {}
        self.merged_heads = {}  # The second parent of each test merge.
        self.commit_times = {}
        self.branches = {self.default_branch: self.new_commit(None, files or {})}
        self.issues = {}  # Pull requests too, by number.
        self.comments = {}
        self.runs = {}
        self.unindexed = []  # Runs that the search index lacks, and so every filtered list.
        self.jobs = {}
        self.check_runs = {}
        self.suites = {}
        self.statuses = []
        self.workflow_ids = defaultdict(github.new_id)
        self._numbers = itertools.count(1)
        self._forks = {}

    @property
    def html_url(self):
        return f"{self.github.web_url}/{self.full_name}"

    @property
    def head(self):
        return self.branches[self.default_branch]

    @property
    def pulls(self):
        return [issue for issue in self.issues.values() if isinstance(issue, PullRequest)]

    @atomic
    def commit(self, files=None, branch=default_branch):
        """A file whose contents are None is deleted."""
        self.branches[branch] = self.new_commit(self.branches.get(branch, self.head), files or {})
        return self.branches[branch]

    @atomic
    def rename(self, name):
        """The old name then redirects."""
        self.name, self.full_name = name, f"{self.owner}/{name}"
        self.github.repositories[self.full_name.lower()] = self

    @atomic
    def issue(self, author="alice"):
        return Issue(self, next(self._numbers), author)

    @atomic
    def pull(self, author="alice", *, branch=None, fork=False, base=default_branch, files=None, sha=None, **flags):
        number = next(self._numbers)
        if base not in self.branches:
            self.commit(branch=base)
        if fork and author not in self._forks:
            self._forks[author] = Repository(self.github, f"{author}/{self.name}", private=self.private, parent=self)
        source = self._forks[author] if fork else self
        sha = sha or self.new_commit(self.branches[base], files or {})
        pull = PullRequest(self, number, author, source, branch or f"change-{number}", base, sha, **flags)
        if source is self:
            self.branches.setdefault(pull.branch, sha)
        pull.announce("opened")
        return pull

    @atomic
    def run(self, name="CI", *, event="push", branch=default_branch, sha=None, created_at=None):
        if branch not in self.branches:
            self.commit(branch=branch)
        return Run(self, name, event, sha or self.branches[branch], branch, self, created_at)

    @atomic
    def check(self, name="Jenkins", conclusion="failure", *, sha=None, **details):
        return CheckRun(self, sha or self.head, name, conclusion, **details)

    @atomic
    def status(self, context, state, description="", target_url=None, *, sha=None):
        return Status(self, sha or self.head, context, state, description, target_url)

    def new_commit(self, parent, changes):
        sha = self.github.new_sha()
        files = self.trees.get(parent, {}) | changes
        self.trees[sha] = {path: contents for path, contents in files.items() if contents is not None}
        self.parents[sha], self.commit_times[sha] = parent, self.github.now()
        return sha

    def ancestry(self, ref):
        """The commit and all before it, newest first."""
        sha = self.resolve(ref)
        while sha in self.parents:
            yield sha
            sha = self.parents[sha]

    def resolve(self, ref):
        if len(ref) == 7 and ref not in self.branches:  # As actions/checkout prints a commit.
            return next((sha for sha in self.trees if sha.startswith(ref)), ref)
        return self.branches.get(ref, ref)

    def linked_pulls(self, sha):
        """As runs and checks list them: never a fork's."""
        return [pull for pull in self.pulls if pull.state == "open" and pull.sha == sha and pull.source is self]

    def emit(self, event, sender="alice", **payload):
        if self.installation and not self.installation.suspended_at and event in self.github.app.events:
            payload["repository"] = payloads.repository(self)
            payload["sender"] = payloads.user(self.github, sender)
            payload["installation"] = {"id": self.installation.id, "node_id": f"I_{self.installation.id}"}
            self.github.webhooks.emit(event, payload)


class Issue:
    kind = "issues"

    def __init__(self, repo, number, author):
        self.github = repo.github
        self.repo = repo
        self.id = self.github.new_id()
        self.number = number
        self.author = author
        self.state, self.closed_at = "open", None
        self.locked = False
        self.labels = []
        self.comments = []
        self.writes = 0  # The bot's: comments made, edited and deleted.
        self.created_at = self.updated_at = self.github.now()
        repo.issues[number] = self

    @property
    def html_url(self):
        return f"{self.repo.html_url}/{self.kind}/{self.number}"

    @property
    def bot_comments(self):
        return [comment for comment in self.comments if comment.author == self.github.bot_login]

    @atomic
    def close(self):
        self.state, self.closed_at = "closed", self.github.now()

    @atomic
    def comment(self, body, by="alice"):
        return Comment(self, body, by)

    def wait_for_comment(self, expected="", timeout=60):
        """The body of the bot's comment, once it contains a text or satisfies a predicate."""
        fits = expected if callable(expected) else lambda body: expected in body

        def bodies():
            return [comment.body for comment in self.bot_comments]

        try:
            return self.github.wait_until(lambda: next(filter(fits, bodies()), None), timeout)
        except TimeoutError:
            found = "\n---\n".join(bodies()) or "(no comment)"
            raise TimeoutError(f"No comment with {expected!r} on #{self.number}. There is:\n{found}") from None


class PullRequest(Issue):
    kind = "pull"

    def __init__(self, repo, number, author, source, branch, base, sha, *, draft=False, labels=()):
        super().__init__(repo, number, author)
        self.source = source
        self.branch = branch
        self.base = base
        self.base_sha = repo.branches[base]
        self.sha = sha
        self.commits = [sha]
        self.draft = draft
        self.body = None
        self.mergeable = True
        self.merge_sha = None  # Of the test merge.
        self.merged_as = None
        self.stacked_on = None  # The pull request below it in one of GitHub's own stacks.
        self.labels = list(labels)

    @atomic
    def push(self, files=None):
        before, self.sha = self.sha, self.repo.new_commit(self.sha, files or {})
        self.commits.append(self.sha)
        if self.repo.branches.get(self.branch) == before:
            self.repo.branches[self.branch] = self.sha
        self.announce("synchronize", before=before, after=self.sha)
        return self.sha

    @atomic
    def close(self):
        super().close()
        self.announce("closed")

    @atomic
    def reopen(self):
        self.state, self.closed_at = "open", None
        self.announce("reopened")

    @atomic
    def ready(self):
        self.draft = False
        self.announce("ready_for_review")

    @atomic
    def label(self, name):
        self.labels.append(name)
        self.announce("labeled", label=payloads.label(self.repo, name))

    @atomic
    def unlabel(self, name):
        self.labels.remove(name)
        self.announce("unlabeled", label=payloads.label(self.repo, name))

    @atomic
    def run(self, name="CI", *, event="pull_request", created_at=None):
        return Run(self.repo, name, event, self.sha, self.branch, self.source, created_at)

    @atomic
    def checking_out(self, log):
        """A job's log with what actions/checkout prints. The test merge is made once, and then reused."""
        if self.merge_sha is None:
            self.remake_test_merge()
        return with_checkout(log, self.merge_sha, self.sha, self.repo.parents[self.merge_sha])

    def remake_test_merge(self, merged=None):
        """`merged` gives the files that both sides have changed, as Git would join them."""
        base = self.stacked_on.remake_test_merge() if self.stacked_on else self.repo.branches[self.base]
        old, new = self.repo.trees[self.base_sha], self.repo.trees[self.sha]
        own = {path: new.get(path) for path in old.keys() | new.keys() if old.get(path) != new.get(path)}
        self.merge_sha = self.repo.new_commit(base, own | (merged or {}))
        self.repo.merged_heads[self.merge_sha] = self.sha
        return self.merge_sha

    @atomic
    def merge(self, sha=None):
        """`sha` is its commit in the merge queue, if it comes that way."""
        self.merged_as = self.repo.branches[self.base] = sha or self.repo.commit(branch=self.base)
        self.close()

    @atomic
    def enqueue(self, name="CI", *, behind=None):
        """Starts its run in the merge queue, on top of the base or of another entry's run."""
        built_on = behind.sha if behind else self.repo.branches[self.base]
        branch = f"gh-readonly-queue/{self.base}/pr-{self.number}-{built_on}"
        return Run(self.repo, name, "merge_group", self.repo.new_commit(built_on, {}), branch, self.repo, None)

    def check(self, *args, **details):
        return self.repo.check(*args, sha=self.sha, **details)

    def status(self, *args, **details):
        return self.repo.status(*args, sha=self.sha, **details)

    def changed_files(self):
        return payloads.changed_files(self.repo, self.base_sha, self.sha)[:3000]

    def announce(self, action, **fields):
        self.updated_at = self.github.now()
        described = {"number": self.number, "pull_request": payloads.pull_request(self)}
        self.repo.emit("pull_request", self.author, action=action, **described, **fields)


class Comment:
    def __init__(self, issue, body, author):
        self.github = issue.github
        self.issue = issue
        self.id = self.github.new_id()
        self.body = body
        self.author = author
        self.edits = []  # Earlier bodies, which everyone can still read.
        self.reactors = []  # (content, login)
        self.created_at = self.updated_at = issue.updated_at = self.github.now()
        issue.comments.append(self)
        issue.repo.comments[self.id] = self
        self._announce("created", author)

    @property
    def reactions(self):
        return [content for content, _ in self.reactors]

    @atomic
    def react(self, content, by="alice"):
        self.reactors.append((content, by))

    @atomic
    def edit(self, body, by=None):
        self.edits.append(self.body)
        self.body, self.updated_at = body, self.github.now()
        self._announce("edited", by or self.author, changes={"body": {"from": self.edits[-1]}})

    @atomic
    def delete(self, by="alice"):
        self.issue.comments.remove(self)
        del self.issue.repo.comments[self.id]
        self._announce("deleted", by)

    def _announce(self, action, sender, **fields):
        described = {"issue": payloads.issue(self.issue), "comment": payloads.comment(self)}
        self.issue.repo.emit("issue_comment", sender, action=action, **described, **fields)
