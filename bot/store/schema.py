"""What all tables share.

A table that holds anything about a repository has a `repository_id` column and says when its rows expire. That is all
that `bot.store.retention` needs to prune it, and to empty it when the App is uninstalled.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from importlib import import_module

from sqlalchemy import DateTime, Dialect, MetaData, Table, TypeDecorator

# A test compares these tables with the migrations'.
_MODULES_WITH_TABLES = (
    "deliveries",
    "dependents",
    "history",
    "pulls",
    "queue.sqlite",
    "repositories",
    "run_news",
    "stored",
)

metadata = MetaData(naming_convention={"ix": "ix_%(table_name)s_%(column_0_N_name)s"})


class Timestamp(TypeDecorator[datetime]):
    """An aware time in UTC. By itself, SQLite would drop the zone without converting."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


@dataclass(frozen=True, slots=True)
class Expiry:
    column: str
    after: timedelta


def expiring(column: str, *, days: int) -> dict[str, Expiry]:
    """The `info` of a table whose rows are deleted that many days after the time in `column`."""
    return {"expiry": Expiry(column, timedelta(days=days))}


def all_tables() -> list[Table]:
    """Each table is declared beside its queries, so every module of the package has to be loaded to find them."""
    for module in _MODULES_WITH_TABLES:
        import_module(f"bot.store.{module}")
    return metadata.sorted_tables
