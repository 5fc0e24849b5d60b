"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    big, text = sa.BigInteger, sa.Text
    tables: dict[str, tuple[int, dict[str, type]]] = {
        "channel": (1, {"id": big, "guild": big, "board": text, "shown": big}),
        "step": (2, {"channel": big, "revision": big, "wake": sa.Double, "entry": text, "state": sa.LargeBinary}),
        "seat": (2, {"person": big, "channel": big}),
        "homebrew": (
            2,
            {
                "guild": big,
                "key": text,
                "name": text,
                "author": big,
                "game": text,
                "whole": sa.Boolean,
                "digest": text,
                "text": text,
            },
        ),
        "edition": (2, {"channel": big, "digest": text, "text": text}),
        "prepared": (3, {"guild": big, "person": big, "key": text, "name": text, "creatures": text}),
        "pending": (1, {"key": text, "channel": big, "person": big, "at": sa.Double, "code": text, "answers": text}),
        "departure": (1, {"guild": big, "at": sa.Double}),
    }
    for table, (keys, columns) in tables.items():
        op.create_table(
            table,
            *(
                sa.Column(name, kind, primary_key=n < keys, nullable=name == "answers", autoincrement=False)
                for n, (name, kind) in enumerate(columns.items())
            ),
        )
    for table, column in (("channel", "guild"), ("seat", "channel"), ("homebrew", "author"), ("pending", "channel")):
        op.create_index(f"ix_{table}_{column}", table, [column])
