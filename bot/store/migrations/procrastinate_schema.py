"""Procrastinate ships its schema and its migrations as SQL files, and leaves it to us to apply them."""

from pathlib import Path

from procrastinate.schema import SchemaManager
from sqlalchemy import Connection, text


def upgrade_procrastinate(connection: Connection) -> None:
    shipped = sorted(Path(SchemaManager.get_migrations_path()).glob("*.sql"))
    _run(connection, "CREATE TABLE IF NOT EXISTS procrastinate_migrations (name text PRIMARY KEY)")
    applied = set(connection.scalars(text("SELECT name FROM procrastinate_migrations")))
    if not applied:
        _run(connection, SchemaManager.get_schema())  # The sum of all the migrations that are shipped.
    for migration in shipped:
        if migration.name not in applied:
            if applied:
                _run(connection, migration.read_text(encoding="utf-8"))
            connection.execute(text("INSERT INTO procrastinate_migrations VALUES (:name)"), {"name": migration.name})


def _run(connection: Connection, script: str) -> None:
    connection.exec_driver_sql(script, execution_options={"no_parameters": True})
