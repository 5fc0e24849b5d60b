"""What outlasts a fight: a bestiary's creatures, saved encounters, and characters that travel."""

from dataclasses import replace

from engine.base.text import squash
from engine.commands.bestiary.download_upload import DownloadBestiary, UploadBestiary
from engine.commands.bestiary.save import SaveBeast
from engine.commands.combatant.add import AddCombatant
from engine.commands.combatant.join import Join
from engine.commands.combatant.names import unnumbered
from engine.commands.combatant.remove import RemoveCombatant
from engine.commands.encounter.prepare import Load
from engine.commands.encounter.save import SaveEncounter
from engine.commands.encounter.start_end import StartEncounter
from engine.commands.table.export_import import ImportTable
from engine.derived.counters import counters_of
from engine.derived.view import can_act
from engine.reading.targets import reference
from tests.properties.club import GM, Press
from tests.properties.invariants import check_table


def _block(view, creature):
    """Without costs in a counter that has been dropped, which charge nothing."""
    known = {*view.game.file.stats, *view.game.file.counters, *(each.name for each in creature.counters)}
    attacks = [
        replace(attack, costs=tuple(cost for cost in attack.costs if squash(cost[1]) in map(squash, known)))
        for attack in creature.attacks
    ]
    return creature.stats, creature.lists, attacks, creature.counters


def _as_it_stands(view, creature):
    return creature.hp, _block(view, creature), [(each.name, each.left) for each in counters_of(view, creature)]


async def _agreed(channel, user, move):
    outcome = await channel.do(user, move)
    while asked := [each for each in outcome.reply.controls if each.label in ("Confirm", "Replace")]:
        outcome = await channel.do(user, Press(asked[0].code, channel.posted[0][0]))
    return outcome


async def _emptied_copy(evening, guild=None):
    """A table with the same rules and nobody at it."""
    other = evening.another_channel(guild)
    await other.do(GM, ImportTable(text=await evening.exported()))
    while creatures := (await other.view()).creatures:
        assert (await _agreed(other, GM, RemoveCombatant(target=reference(*creatures)))).changed
    if not (await other.view()).table.encounter:
        await other.do(GM, StartEncounter())
    return other


async def check_bestiary(evening, moves):
    """A creature that is saved, downloaded, uploaded in another server and added there is the same, and fresh."""
    if not (theirs := [each for each in (await evening.channel.view()).creatures if not each.character]):
        return
    creature, other = moves.choice(theirs), await _emptied_copy(evening)
    saved = await evening.confirmed(GM, SaveBeast(target=reference(creature), name="Beast"))
    assert "Saved" in saved.reply.text, saved.reply.text
    [(_, file)] = (await evening.do(GM, DownloadBestiary())).reply.files
    uploaded = await other.do(GM, UploadBestiary(text=file.decode()))
    assert (await other.do(GM, AddCombatant(name="Beast"))).changed
    check_table(view := await other.view())
    [beast] = view.creatures
    assert (_block(view, beast), beast.balances) == (_block(view, creature), {}), uploaded.reply.text
    assert (beast.hp_dice or beast.max_hp) == (creature.hp_dice or creature.max_hp), uploaded.reply.text


async def check_saved_fight(evening, _moves):
    view = await evening.channel.view()
    if not (kept := [each for each in view.creatures if not (each.player or each.summoned) and can_act(view, each)]):
        return
    saved = await evening.confirmed(GM, SaveEncounter(name="Lair"))
    other = await _emptied_copy(evening, evening.channel.guild)
    loaded = await other.do(GM, Load(name="Lair"))
    assert loaded.changed, (saved.reply.text, loaded.reply.text)
    check_table(there := await other.view())
    came, due = (
        sorted(repr((unnumbered(each.name), each.hidden, _as_it_stands(at, each))) for each in creatures)
        for at, creatures in ((there, there.creatures), (view, kept))
    )
    assert came == due


async def check_travel(evening, moves):
    """A character arrives as it was, without its secrets, and its table is not changed. Later it comes home."""
    home = evening.channel
    before = await home.loaded()
    if not (characters := [each for each in before.view.creatures if each.character]):
        return
    traveller, other = moves.choice(characters), await _emptied_copy(evening, home.guild)
    if (await other.view()).table.paused:
        return
    brought = await other.do(traveller.player, Join(name=traveller.name, bring_from=home.id))
    assert brought.changed, brought.reply.text
    check_table(there := await other.view())
    arrived = next(each for each in there.creatures if each.name == traveller.name)
    assert _as_it_stands(there, arrived) == _as_it_stands(before.view.public, traveller)
    assert not any(each.has_secrets for each in there.creatures)
    assert (await home.loaded()).record == before.record
    await other.do(GM, moves.damage(there, arrived.name))
    await other.do(GM, moves.condition(there, arrived.name))
    await evening.confirmed(traveller.player, Join(name=traveller.name, bring_from=other.id))
