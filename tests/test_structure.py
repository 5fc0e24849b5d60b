"""Rules about the source that import-linter can't state."""

import ast
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for package in ("bot", "cogs", "engine")
    for path in (ROOT / package).rglob("*.py")
}


def writes_creatures(text):
    """Assigns to, or deletes from, some table's `creatures`."""
    written = (
        node for node in ast.walk(ast.parse(text)) if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    )
    return any(re.search(r"table\.creatures(\[.*\])?$", ast.unparse(node)) for node in written)


def test_a_drafts_creatures_are_changed_in_one_file():
    writers = [name for name, text in SOURCE.items() if "Draft" in text and writes_creatures(text)]
    assert writers == ["engine/rules/settle.py"]


def test_no_two_classes_share_a_name():
    classes = (node for text in SOURCE.values() for node in ast.parse(text).body if isinstance(node, ast.ClassDef))
    assert [name for name, count in Counter(each.name for each in classes).items() if count > 1] == []
