"""Where a witness's log is kept, forks' failures as weak evidence, and the comments that were written before."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table, name in (("flakes", "reading"), ("flakes", "family"), ("sightings", "reading")):
        op.add_column(table, sa.Column(name, sa.Text, nullable=False, server_default=""))
    op.add_column("sightings", sa.Column("is_trusted", sa.Boolean, nullable=False, server_default=sa.true()))
    op.create_index("ix_flakes_family", "flakes", ["repository_id", "family", "seen_at"])
    op.add_column("watched_pulls", sa.Column("is_outdated", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute("UPDATE watched_pulls SET is_outdated = true WHERE shows = 'red'")
