"""Alembic runs this file to migrate. `upgrade` has already opened the connection and its transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
