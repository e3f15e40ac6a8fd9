"""What every object of the stand-in shares: one lock, one clock and one series of ids."""

import functools
import hashlib
import itertools
import threading
from datetime import UTC, datetime, timedelta


class World:
    def __init__(self):
        self.lock = threading.RLock()
        self._ids = itertools.count(5_000_000_001)  # Too large for 32 bits, as in life.
        self._latest = datetime.min.replace(tzinfo=UTC)
        self._is_stopped = False

    def new_id(self):
        return next(self._ids)

    def new_sha(self):
        return hashlib.sha1(str(self.new_id()).encode()).hexdigest()

    def now(self):
        if not self._is_stopped:
            self._latest = max(self._latest, datetime.now(UTC).replace(microsecond=0))
        return self._latest

    def go_back(self, **span):
        """Stops the clock at so long ago, to stage a history. Then `wait` moves it."""
        self._latest, self._is_stopped = datetime.now(UTC).replace(microsecond=0) - timedelta(**span), True

    def wait(self, **span):
        self._latest += timedelta(**span)

    def later(self):
        """GitHub's times are whole seconds, and tests are faster than that. This is after all earlier times."""
        self._latest += timedelta(seconds=1)
        return self.now()


def atomic(method):
    """No request sees a change half made."""

    @functools.wraps(method)
    def locked(self, *args, **options):
        with self.github.lock:
            return method(self, *args, **options)

    return locked
