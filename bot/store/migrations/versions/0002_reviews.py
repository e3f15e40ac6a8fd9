"""What reviews remember: diagnosed logs, redaction patterns, re-runs, and the history of failures and flakes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "readings",
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.Column("complete", sa.Boolean, nullable=False),
        sa.Column("read_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "redactions",
        sa.Column("repository_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("patterns", sa.JSON, nullable=False),
    )
    op.create_table(
        "reruns",
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("sha", sa.Text, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("attempt", sa.Integer, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("automatic", sa.Boolean, nullable=False),
        sa.Column("noted_at", sa.DateTime(timezone=True), nullable=False),
    )
    _create_history("flakes", "ci", "branch", "sha")
    _create_history("failures", "rule", "category", "message")


def _create_history(name: str, *own_columns: str) -> None:
    texts: list[sa.Column[Any]] = [
        sa.Column(column, sa.Text, nullable=False)
        for column in ("check_key", "fingerprint", "job", "test", "url", *own_columns)
    ]
    op.create_table(
        name,
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("pull", sa.Integer),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        *texts,
    )
    op.create_index(f"ix_{name}_repository_id_fingerprint", name, ["repository_id", "fingerprint"])
