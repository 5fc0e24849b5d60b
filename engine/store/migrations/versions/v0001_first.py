"""The first format."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str, kind: type = sa.BigInteger) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _value(name: str, kind: type = sa.Text) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def upgrade() -> None:
    op.create_table(
        "channel", _key("id"), _value("guild", sa.BigInteger), _value("board"), _value("shown", sa.BigInteger)
    )
    op.create_table(
        "step",
        _key("channel"),
        _key("revision"),
        _value("wake", sa.Double),
        _value("entry"),
        _value("state", sa.LargeBinary),
    )
    op.create_table("seat", _key("person"), _key("channel"))
    op.create_table(
        "homebrew",
        _key("guild"),
        _key("key", sa.Text),
        _value("name"),
        _value("author", sa.BigInteger),
        _value("game"),
        _value("whole", sa.Boolean),
        _value("digest"),
        _value("text"),
    )
    op.create_table("edition", _key("channel"), _key("digest", sa.Text), _value("text"))
    op.create_table(
        "prepared", _key("guild"), _key("person"), _key("key", sa.Text), _value("name"), _value("creatures")
    )
    op.create_table(
        "pending",
        _key("key", sa.Text),
        _value("channel", sa.BigInteger),
        _value("person", sa.BigInteger),
        _value("at", sa.Double),
        _value("code"),
        sa.Column("answers", sa.Text),
    )
    op.create_table("departure", _key("guild"), _value("at", sa.Double))
    for table, column in (("channel", "guild"), ("seat", "channel"), ("homebrew", "author"), ("pending", "channel")):
        op.create_index(f"ix_{table}_{column}", table, [column])
