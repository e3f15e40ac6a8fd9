"""Failures as witnesses for other pull requests, the default branch's results, and what each failure cost."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("failures", sa.Column("stage", sa.Text, nullable=False, server_default="pull"))
    op.add_column("failures", sa.Column("seconds", sa.Integer, nullable=False, server_default="0"))
    names = ("check_key", "fingerprint", "job", "test", "url", "ci", "author", "branch", "base_branch", "sha")
    texts: list[sa.Column[Any]] = [sa.Column(name, sa.Text, nullable=False) for name in names]
    op.create_table(
        "sightings",
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("pull", sa.Integer),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        *texts,
    )
    op.create_index("ix_sightings_repository_id_fingerprint", "sightings", ["repository_id", "fingerprint"])
    op.create_table(
        "job_results",
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("ci", sa.Text, primary_key=True),
        sa.Column("job", sa.Text, primary_key=True),
        sa.Column("run_id", sa.BigInteger, primary_key=True),
        sa.Column("passed", sa.Boolean, nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("check_key", sa.Text, nullable=False),
    )
