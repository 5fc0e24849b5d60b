"""Writes docs/games/ from the game files. Run it with `uv run python -m tests.docs.game_pages`."""

from collections import defaultdict
from pathlib import Path

from engine.base.text import squash
from engine.commands.condition.lookup import rule_lines
from engine.games.loader import SHIPPED, shipped, shipped_file
from tests.docs.repeats import REPEATS

FOLDER = Path(__file__).parents[2] / "docs" / "games"
BLANKS = {"{source}": "the source", "{name}": "the creature", "{type}": "its type", "{x}": "X"}
ROLLS = {
    "attack": "their attacks",
    "attacked": "attacks on them",
    "opposed": "Tests aimed at them",
    "initiative": "initiative",
    "d20": "all d20 rolls",
    "damage_taken": "damage taken",
    "damage_dealt": "damage dealt",
    "max_hp": "maximum HP",
    "trait": "the Trait",
}
EVENTS = {
    "applied": "on arrival",
    "gained": "on arrival",
    "raised": "at a threshold",
    "removed": "when it ends",
    "expired": "when it ends",
    "turn_start": "as a turn starts",
    "turn_end": "as a turn ends",
    "attacks": "when they attack",
    "misses": "when they attack",
    "deals": "when they deal damage",
    "hit": "when they are hit",
    "damaged": "when they take damage",
    "healed": "when they are healed",
    "revived": "when they come back from 0 HP",
    "tested": "after a Test",
    "rest": "at a rest",
    "scene_end": "when the scene ends",
    "encounter_start": "as an encounter opens",
    "dropped": "when they drop to 0 HP",
    "attacked": "when they are attacked",
    "recovered": "when they come back from 0 HP",
    "switched": "when they switch out",
}


def once(items):
    return list(dict.fromkeys(items))


def filled(text):
    for blank, words in BLANKS.items():
        text = text.replace(blank, words)
    return text


def automatic(game, condition):
    names = ROLLS | {"test": game.words.tests} | {key: stat.label for key, stat in game.file.stats.items()}
    changed = [key for each in condition.modifiers if not each.only_notes for key in each.stat]
    acting = [each for each in condition.triggers if each.test or any(not action.say for action in each.do)]
    parts = {
        "Follows HP": [] if condition.hp is None else [f"at or below {condition.hp:.0%}" if condition.hp else "at 0"],
        "Brings": [game.condition(each.name).name for each in condition.implies],
        "Holds off": [game.condition(key).name for key in (*condition.blocks, *condition.suppresses)],
        "Changes": [names[key] for key in changed],
        "Acts": [EVENTS[event] for each in acting for event in each.on if event in EVENTS],
        "Buttons": ["a menu" if each.menu else each.label for each in condition.triggers if each.label],
        f"Repeat {game.words.test}": ["prompted"] if condition.repeat and condition.repeat.each_turn else [],
        "Timer": [] if condition.duration in ("", "until removed") else [condition.duration],
    }
    return [f"{name}: {', '.join(once(items))}" for name, items in parts.items() if items]


def reminders(condition):
    """What a button says makes sense only after its press."""
    said = [action.say for each in condition.triggers if not each.label for action in each.actions]
    return once(filled(text) for text in (*(each.note for each in condition.modifiers), *said) if text)


def table(game, conditions):
    rows = [
        [[f"**{each.name}**"], rule_lines(game, each), automatic(game, each), reminders(each)] for each in conditions
    ]
    lines = ["| " + " | ".join("<br>".join(cell) for cell in row) + " |" for row in rows]
    return "\n".join(["| Condition | Rules | Automatic | Reminders |", "|---|---|---|---|", *lines])


def conditions_rulings(id_):
    """Each ruling once, under the names of all that have it. What the whole game's rulings say is left out."""
    general = " ".join((*shipped_file(id_).rulings, *shipped_file("common").rulings))
    own = [(each.name, ruling) for each in shipped(id_).offered for ruling in each.rulings]
    holders = defaultdict(list)
    for name, ruling in own:
        said = REPEATS[id_].get(ruling, ruling)
        if said not in general:
            holders[next(text for _, text in own if said in text) if said != ruling else ruling].append(name)
    texts = defaultdict(list)
    for ruling, names in holders.items():
        texts[tuple(names)].append(ruling)
    return {names: " ".join(texts[names]) for names in texts}


def generated(id_):
    return f"<!-- Generated from engine/games/data/{id_}.toml by `uv run python -m tests.docs.game_pages`. -->"


def page(id_):
    game = shipped(id_)
    own, helpers = ([each for each in game.offered if each.helper == kind] for kind in (False, True))
    rulings = [f"- {each}" for each in shipped_file(id_).rulings]
    particular = conditions_rulings(id_)
    stats = [key for key, stat in game.file.stats.items() if not stat.derived]
    stats = once([*stats, *map(squash, game.file.tests.traits), "resist", "vulnerable", "immune"])
    short = f" Also {', '.join(f'`{key}`' for key in game.file.tests.aliases)}." if game.file.tests.aliases else ""
    tags = f"- **Words for saved attacks:** {', '.join(game.tags)}\n" if game.tags else ""
    sections = [
        f"# {game.name}",
        generated(id_),
        game.file.credit,
        f"Start it with `/encounter start game:{id_}`, or try it with `turnkeeper demo {id_}`.",
        f"- **Stats**, all optional: {', '.join(f'`{key}`' for key in stats)}.{short}\n{tags}"
        f"- **Damage types:** {', '.join(game.damage_words)}\n"
        f"- **Rests:** {', '.join(f'{rest.name} (`/rest {kind}`)' for kind, rest in game.file.rests.items())}\n"
        f"- **Default duration:** {game.file.duration}",
        f"## The {len(own)} conditions",
        "The bot does what is under Automatic. It shows what is under Reminders on the creature's card, or at the "
        "moment that it matters. What hangs on a fact that it can't know, such as line of sight, is shown both ways "
        "or asked.",
        table(game, own),
        "## For bookkeeping",
        "These are not in the game's list of conditions. They work like the others.",
        table(game, helpers),
        "## Rulings",
        "Where the game's chapter on conditions is silent, these are our decisions. Those marked “a rule” come from "
        "the game's other published rules, and `/table settings` changes those marked “a setting”. "
        "[Those for every game](common.md) hold too.",
        "\n".join(rulings),
        "### For particular conditions",
        "\n".join(f"- **{', '.join(names)}.** {text}" for names, text in particular.items()),
    ]
    return "\n\n".join(sections) + "\n"


def common_page():
    sections = [
        "# Rulings for every game",
        generated("common"),
        "These hold unless a game's own page says otherwise. They say Test, Degree and Trait; a table sees its game's "
        "own words.",
        "\n".join(f"- {each}" for each in shipped_file("common").rulings),
    ]
    return "\n\n".join(sections) + "\n"


def pages():
    return {"common": common_page()} | {name: page(name) for name in SHIPPED}


if __name__ == "__main__":
    for name, text in pages().items():
        (FOLDER / f"{name}.md").write_text(text, "utf-8")
