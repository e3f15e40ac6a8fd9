"""The App's own log: one JSON object a line, or columns on a terminal. Libraries' records go the same way."""

import logging
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TextIO, cast

import structlog
from structlog.typing import EventDict, Processor

from bot.diagnosis.redact.redaction import redact

_STANDARD_OUTPUT = 1
_SHORTEST_SECRET = 8  # Hiding a shorter one would garble ordinary words, and so give it away.


def start_logging(level: str, *, secrets: Iterable[str] = ()) -> None:
    hidden = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]

    def clean(value: Any) -> Any:
        if value is None or isinstance(value, int | float):
            return value
        text = str(value)
        for secret in hidden:
            text = text.replace(secret, "***")
        return redact(text)

    def hide_secrets(_logger: object, _method: str, record: EventDict) -> EventDict:
        return {name: clean(value) for name, value in record.items() if value is not None}

    processors: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.format_exc_info,
        hide_secrets,
        structlog.processors.TimeStamper("iso", key="timestamp"),
        _for_a_terminal() if os.isatty(_STANDARD_OUTPUT) else structlog.processors.JSONRenderer(),
    ]
    structlog.configure(
        processors=processors,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(cast(TextIO, _OUTPUT)),
    )
    # Below warnings, libraries log URLs and SQL.
    logging.basicConfig(level=logging.WARNING, handlers=[_Forwarder()], force=True)
    logging.captureWarnings(True)


def _for_a_terminal() -> Processor:
    # With `repr`, a job's name cannot send the terminal escape codes.
    return structlog.dev.ConsoleRenderer(colors=not os.environ.get("NO_COLOR"), repr_native_str=True)


class _Output:
    """A full disk or a closed pipe loses the record, not the server."""

    def write(self, text: str) -> None:
        with suppress(OSError):
            data = text.encode(errors="replace")
            while data:
                data = data[os.write(_STANDARD_OUTPUT, data) :]

    def flush(self) -> None:
        pass


_OUTPUT = _Output()


class _Forwarder(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log = structlog.get_logger().bind(library=record.name)
        write = log.error if record.levelno >= logging.ERROR else log.warning
        write(record.getMessage(), exc_info=record.exc_info)
