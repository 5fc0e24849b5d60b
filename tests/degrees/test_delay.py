"""Delay, and the condition that it holds back."""

from tests.degrees.steps import remove


async def test_delay_counts_down_as_their_turns_start(fight):
    await fight.add("Ogre", "Dazed 2", "delay:2 test:Physique tg:13")
    assert await fight.conditions("Ogre") == {"Delay 2"}
    for _ in range(2):
        await fight.end_turns()
        assert await fight.prompts() == []
    assert await fight.conditions("Ogre") == {"Delay 1"}
    assert "Dazed 2 ●●○○○ · 10 rounds · Physique TG 13" in await fight.end_turns()
    assert await fight.conditions("Ogre") == {"Dazed 2"}


async def test_removing_delay_stops_the_condition(fight):
    await fight.add("Ogre", "Petrified", "delay:1")
    await remove(fight, "Ogre", "Delay")
    await fight.end_turns(3)
    assert await fight.conditions("Ogre") == set()


async def test_delays_count_down_apart(fight):
    await fight.add("Ogre", "Prone", "delay:1")
    await fight.add("Ogre", "Silenced", "delay:3")
    await fight.end_turns()
    assert await fight.conditions("Ogre") == {"Prone", "Delay 2"}


async def test_delayed_burned_burns_when_it_arrives(fight):
    await fight.add("Ogre", "Burned 2", "delay:1")
    assert await fight.hp("Ogre") == 40
    await fight.end_turns()
    assert await fight.hp("Ogre") == 37


async def test_a_delayed_condition_remembers_a_source_that_has_left(fight):
    await fight.add("Mira", "Frightened", "source:Ogre delay:1")
    await fight.gm("/combatant remove target:Ogre")
    assert "while they see Ogre" in await fight.end_turns()


async def test_a_condition_that_follows_hp_cannot_be_delayed(fight):
    assert (await fight.add("Mira", "Bloodied", "delay:1")).private
    assert await fight.conditions("Mira") == set()
