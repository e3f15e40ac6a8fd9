"""The pull requests on which a repository wants no comment."""

from bot.github.models import PullRequest
from bot.rules.config.model import Skip
from bot.rules.wildcard import matches_any


def reason_to_skip(pull: PullRequest, skip: Skip) -> str | None:
    if skip.drafts and pull.draft:
        return "the config skips drafts"
    if any(matches_any(_folded(skip.labels), label.name.lower()) for label in pull.labels):
        return "the config skips one of the pull request's labels"
    if pull.user and matches_any(_folded(skip.authors), pull.user.login.lower()):
        return "the config skips the pull request's author"
    if matches_any(skip.branches, pull.base.ref):
        return "the config skips pull requests into this branch"
    return None


def _folded(patterns: tuple[str, ...]) -> list[str]:
    """GitHub ignores case in labels and logins."""
    return [pattern.lower() for pattern in patterns]
