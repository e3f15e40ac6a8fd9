"""Brings a database up to date. To change a table, add a file to versions/ that follows the newest one."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

_POSTGRES_LOCK = int.from_bytes(b"whyred")


class SchemaTooNew(Exception):
    pass


def upgrade(connection: Connection) -> None:
    """Runs in one transaction, under a lock: processes that start together take turns, and a kill leaves no half."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # The driver begins none for DDL.
    else:
        from bot.store.migrations.procrastinate_schema import upgrade_procrastinate  # Slow to import.

        connection.execute(select(func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
        upgrade_procrastinate(connection)
    if not is_current(connection):
        command.upgrade(_config(connection), "head")


def is_current(connection: Connection) -> bool:
    scripts = ScriptDirectory.from_config(_config(connection))
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise SchemaTooNew(f"its tables are those of a newer whyred (revision {revision}). Upgrade this one.")
    return revision == scripts.get_current_head()


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
