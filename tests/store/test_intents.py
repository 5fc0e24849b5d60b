"""Posted buttons and prepared encounters hold intents by name, and their fields by position."""

from dataclasses import MISSING, fields
from pathlib import Path

import pytest

import bot.client  # noqa: F401  (defines every intent)
from engine.base.intent import Intent, decode

PINNED = Path(__file__).with_name("formats") / "intents.txt"


def signature(kind):
    """Defaults are left out of a code, so they are part of the format."""
    named = (each.name if each.default is MISSING else f"{each.name}={each.default!r}" for each in fields(kind))
    return " ".join([kind.__name__, *named])


def test_no_intent_has_changed_its_name_its_fields_or_their_order():
    """A new intent gets a line in the file. A new field goes at the end of its line, with a default."""
    concrete = [kind for kind in Intent.kinds.values() if not kind.__subclasses__()]
    assert sorted(map(signature, concrete)) == PINNED.read_text().splitlines()


def test_a_code_is_read_by_position():
    code = '["AddCombatant","Wolf","9","+2","ap=3",0,2,"Pack",true]'
    wolves = decode(code)
    assert (wolves.hp, wolves.initiative, wolves.count, wolves.hidden, wolves.encode()) == ("9", "+2", 2, True, code)


def test_a_second_intent_of_one_name_is_refused():
    known = dict(Intent.kinds)
    with pytest.raises(TypeError, match="Undo"):
        type("Undo", (Intent,), {})
    assert Intent.kinds == known
