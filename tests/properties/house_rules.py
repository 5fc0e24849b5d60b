"""Homebrew with every kind of value, stacking and trigger, in editions that can replace each other in mid-fight."""

from tests.homebrew.kit import addition

EDITIONS = 4
_CONDITIONS = """
[facts.wet]
text = "when wet"
otherwise = "when dry"
question = "Is {name} wet?"

[conditions.Rattled]
value = { most = 4 }
duration = "3 rounds"
repeat = { passed = 1, failed = 1 }
modifiers = { stat = "ap", add = "-x" }
triggers = { on = "raised", from = 4, do = [{ remove = "this" }, { apply = "Haunted", inherit = ["test", "source"] }] }

[conditions.Haunted]
source = "assumed"
repeat = { successes = 2 }
implies = { name = "Rattled", value = 1, escalates = false }
triggers = { on = "hit", when = "melee", do = { damage = 1, to = "source" } }

[conditions.Smouldering]
value = { kind = "dice", required = true }
type = { default = "Fire" }
duration = "2 rounds"
triggers = { on = "turn_start", when = "not wet", do = { damage = "x" } }

[conditions.Warded]
value = { kind = "number", default = 2 }
type = { required = true, merge = true }
pauses = "Smouldering"
modifiers = { stat = "damage_taken", add = "-x" }

[conditions.Leashed]
source = "assumed"
stack = "source"
broken_by = "Warded"
triggers = [
  { on = "button", label = "Slip", test = { trait = "Agility", tg = 10 }, passed = { remove = "this" } },
  { on = "source_button", label = "Tug", once = true, do = { apply = "Rattled" } },
]

[conditions.Quarry]
source = "assumed"
exclusive = true
duration = "encounter"

[conditions.Splinter]
value = { kind = "number", default = 3 }
stack = "separate"
modifiers = { stat = "max_hp", add = "-x" }
triggers = { on = "button", label = "Pull", do = [{ damage = 1 }, { remove = "this" }] }

[conditions.Jinxed]
duration = "1 minute"
"""
_JINXES = (
    '{ on = "turn_end", test = { trait = "Physique", tg = 12 }, failed = { damage = 1 } }',
    '{ on = "turn_start", test = { trait = "Agility", tg = 9 }, failed = { damage = 15 } }',
    '{ on = "damaged", when = "wet", do = { apply = "Rattled" } }',
    '{ on = "button", label = "Pray", do = { heal = "1d4" } }',
)


def house_rules(edition):
    """Each later edition has Jinxed's triggers in another order, and lacks one of them."""
    triggers = (*_JINXES[edition:], *_JINXES[: edition - 1]) if edition else _JINXES
    return addition(f"{_CONDITIONS}triggers = [{', '.join(triggers)}]", "House rules")
