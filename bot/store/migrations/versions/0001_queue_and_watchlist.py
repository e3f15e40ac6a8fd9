"""The work queue, and what the service remembers of repositories, commits, pull requests and deliveries."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "queue",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("lane", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("lock", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("delivery", sa.Text),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("queued_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("running", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_queue_waiting_key", "queue", ["key"], unique=True, sqlite_where=sa.text("NOT running"))
    op.create_index("ix_queue_lock", "queue", ["lock"])
    op.create_index("ix_queue_lane", "queue", ["lane"])
    op.create_table(
        "repositories",
        sa.Column("repository_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("installation_id", sa.BigInteger, nullable=False),
        sa.Column("full_name", sa.Text, nullable=False),
    )
    op.create_table(
        "searched_commits",
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("sha", sa.Text, primary_key=True),
        sa.Column("failed", sa.Boolean, nullable=False),
        sa.Column("searched_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "watched_pulls",
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("head_sha", sa.Text),
        sa.Column("reviewed_sha", sa.Text),
        sa.Column("shows", sa.Text),
        sa.Column("under_review", sa.Boolean, nullable=False),
        sa.Column("settled", sa.Boolean, nullable=False),
        sa.Column("idle_reviews", sa.Integer, nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "recovered_deliveries",
        sa.Column("guid", sa.Text, primary_key=True),
        sa.Column("recovered_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table("catch_ups", sa.Column("started_at", sa.DateTime(timezone=True), primary_key=True))
    op.create_table(
        "run_news",
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("run_id", sa.BigInteger, primary_key=True),
        sa.Column("mark", sa.Text, nullable=False),
        sa.Column("noted_at", sa.DateTime(timezone=True), nullable=False),
    )
