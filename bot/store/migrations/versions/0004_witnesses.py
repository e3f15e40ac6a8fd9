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
    op.create_table(
        "job_results",
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("ci", sa.Text, primary_key=True),
        sa.Column("job", sa.Text, primary_key=True),
        sa.Column("run_id", sa.BigInteger, primary_key=True),
        sa.Column("sha", sa.Text, nullable=False),
        sa.Column("passed", sa.Boolean, nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("check_key", sa.Text, nullable=False),
    )
    for table in ("failures", "flakes"):
        op.drop_index(f"ix_{table}_repository_id_fingerprint", table)
    _index("failures", "cost", "category", "fingerprint", "seen_at", "seconds", "stage", "pull")
    _index("failures", "check", "check_key", "test", "category", "seconds")
    _index("failures", "tests", "job", "seen_at", where="test <> ''")
    _index("flakes", "error", "fingerprint", "seen_at")
    _index("flakes", "time", "seen_at")
    _index("sightings", "tests", "seen_at", where="pull IS NULL AND test <> ''")
    _index("sightings", "in_pulls", "fingerprint", "seen_at", where="pull IS NOT NULL")
    _index("sightings", "on_branch", "fingerprint", "seen_at", where="pull IS NULL")
    _index("job_results", "latest", "ci", "job", "seen_at", "passed")
    _index("job_results", "check", "check_key", "seen_at")


def _index(table: str, name: str, *columns: str, where: str | None = None) -> None:
    only = sa.text(where) if where else None
    op.create_index(f"ix_{table}_{name}", table, ["repository_id", *columns], sqlite_where=only, postgresql_where=only)
