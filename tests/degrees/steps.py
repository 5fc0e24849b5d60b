"""Things that these tests do again and again."""

import re

DYING = {"Dying", "Unconscious", "Incapacitated", "Prone", "Bloodied", "Desperation"}


async def hit(table, target, amount, options=""):
    return await table.gm(f"/hp damage target:{target} amount:{amount} {options}".strip())


async def set_hp(table, target, amount):
    return await table.gm(f"/hp set target:{target} amount:{amount}")


async def remove(table, target, name, options=""):
    return await table.gm(f"/condition remove target:{target} name:{name} {options}".strip())


async def end_encounter(table):
    await table.gm("/encounter end")
    return await table.gm.press("Confirm")


async def next_fight(table, stakes="Standard"):
    """Mira acts first again, against a Troll."""
    await table.gm(f"/encounter start stakes:{stakes}")
    await table.gm("/combatant edit target:Mira initiative:15")
    await table.gm("/combatant add name:Troll hp:40 initiative:10")
    return await table.gm("/turn start")


async def has(table, target, name):
    """Whether a condition is in force, whatever its value."""
    return any(re.fullmatch(rf"{name}( \d+)?", each) for each in await table.conditions(target))


async def effects(table, target):
    return "\n".join((await table.status(target)).field("Effects"))


async def attack(table, by, target, options=""):
    """The net answer of /check attack, with open facts taken as they usually are."""
    seen = await table.gm(f"/check attack by:{by} target:{target} {options}".strip())
    return _answer(seen)


async def trait_test(table, target, trait, options=""):
    """The net answer of /check test, without its reasons."""
    return _answer(await table.gm(f"/check test target:{target} trait:{trait} {options}".strip()))


def _answer(seen):
    return next(line for line in seen.text.splitlines()[1:] if not line.startswith("⚠️"))
