"""What /metrics shows. Anyone may read it, so no label holds a name that a repository chose."""

import time
from contextlib import suppress

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)

from bot.diagnosis.result import Diagnosis
from bot.github.transport import Call
from bot.rules.rule import CATEGORIES
from bot.store.queue.interface import Backlog

_COMMENT_SECONDS = (1, 2, 3, 4, 5, 7.5, 10, 20, 30, 60, 120, 300, 900, 3600)


class Metrics:
    def __init__(self) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.webhooks = Counter("whyred_webhooks", "Webhooks, by what became of them.", ["outcome"], registry=registry)
        self.tasks = Counter("whyred_tasks", "Tries at a task, by how they ended.", ["outcome"], registry=registry)
        self.event_to_comment = Histogram(
            "whyred_event_to_comment_seconds",
            "From a webhook to the end of the review that wrote the comment.",
            buckets=_COMMENT_SECONDS,
            registry=registry,
        )
        self._queue_depth = Gauge("whyred_queue_depth", "Entries in the queue.", ["state"], registry=registry)
        self._queue_age = Gauge("whyred_queue_age_seconds", "The age of the oldest entry.", registry=registry)
        self._api_calls = Counter(
            "whyred_api_calls", "Status 0 is no answer.", ["method", "route", "status"], registry=registry
        )
        self._quota = Gauge("whyred_api_quota_remaining", "As of the last reply.", ["installation"], registry=registry)
        self._diagnoses = Counter("whyred_diagnoses", "Logs, by their first cause.", ["category"], registry=registry)
        self._unknown_share = Gauge(
            "whyred_diagnoses_unknown_ratio", "Of logs with a cause, since the start.", registry=registry
        )
        self._with_cause = self._unknown = 0

    def count_call(self, call: Call) -> None:
        self._api_calls.labels(call.method, call.route, call.status).inc()
        if call.installation_id and call.quota:
            self._quota.labels(call.installation_id).set(call.quota.remaining)

    def count_diagnosis(self, diagnosis: Diagnosis) -> None:
        if not diagnosis.causes:
            self._diagnoses.labels("none").inc()
            return
        category = diagnosis.causes[0].category
        self._diagnoses.labels(category if category in CATEGORIES else "custom").inc()
        self._with_cause += 1
        if category == "unknown":
            self._unknown += 1
        self._unknown_share.set(self._unknown / self._with_cause)

    def forget(self, installation_id: int) -> None:
        with suppress(KeyError):
            self._quota.remove(installation_id)

    def render(self, backlog: Backlog | None) -> bytes:
        """Without a backlog, the queue's figures are NaN rather than stale."""
        unknown = float("nan")
        for state in ("due", "scheduled", "running"):
            self._queue_depth.labels(state).set(getattr(backlog, state, unknown))
        now = time.time()
        self._queue_age.set(now - (backlog.oldest_queued_at or now) if backlog else unknown)
        return generate_latest(self._registry)
