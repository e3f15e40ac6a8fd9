"""What all tables share.

A table that holds anything about a repository has a `repository_id` column and says when its rows expire. That is all
that `bot.store.retention` needs to prune it, and to empty it when the App is uninstalled.
"""

import pkgutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from importlib import import_module

from sqlalchemy import DateTime, Dialect, MetaData, Table, TypeDecorator

import bot.store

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
    for module in pkgutil.iter_modules(bot.store.__path__):
        if not module.ispkg:
            import_module(f"{bot.store.__name__}.{module.name}")
    return metadata.sorted_tables
