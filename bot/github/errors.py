"""What can go wrong, sorted by what the caller should do about it. No message holds a token or a signed URL."""


class GitHubError(Exception):
    """Always one of the two kinds: `RetryLater` or `Refused`."""


class RetryLater(GitHubError):
    """A passing fault. Wait at least `after` seconds, and longer each time it recurs."""

    def __init__(self, message: str, *, after: float = 0) -> None:
        super().__init__(message)
        self.after = after


class Throttled(RetryLater):
    """A rate limit, or our own reserve. Nothing is wrong with the work, so this is no reason to give it up."""


class Overloaded(RetryLater):
    """GitHub gave up on the answer. It may manage a smaller one."""


class StorageDown(RetryLater):
    """The host that keeps a log does not give it."""


class Refused(GitHubError):
    """Asking again cannot help."""


class Denied(Refused):
    """Of this request alone. Others may well be answered."""


class NotFound(Denied):
    """It does not exist, or we may not know that it does."""


class Deleted(NotFound):
    """It did exist, and we may know so."""


class BadCredentials(Refused):
    """GitHub does not accept the App's key, or the plain token."""


class InstallationGone(Refused):
    """The installation was suspended or removed."""


class MissingPermission(Denied):
    def __init__(self, message: str, *, permission: str) -> None:
        super().__init__(message)
        self.permission = permission  # Such as "actions: write"; empty if GitHub did not say.


class ThreadClosed(Denied):
    """The pull request takes no comments: it is locked or full, or its repository is archived."""


class TooLong(Denied):
    """The comment is."""


class LogUnavailable(Refused):
    """The log has expired, or was never written. The message is fit to show to the pull request's author."""

    def __init__(self, message: str, *, expired: bool = False) -> None:
        super().__init__(message)
        self.expired = expired  # If not, the log of a job that has only just ended may still come.

    @classmethod
    def from_status(cls, status: int) -> "LogUnavailable":
        return cls("its log has expired", expired=True) if status == 410 else cls("it has no log")


class UnreadableFile(Refused):
    """Something is at that path, but it is too large, or no file."""
