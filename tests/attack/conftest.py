import pytest


@pytest.fixture
def duel(table):
    """Mira, with those attacks, is acting against the Ogre. Ben's Tomas looks on."""

    async def stage(attacks="Sword +5 1d8+3", game="mythcraft", *, ogre="ar=12", mira="ar=12", ogres="Club +6 2d6+3"):
        await table.fight(game, mira=mira, ogre=ogre, begin=False)
        await table.ben("/join name:Tomas hp:20 initiative:5")
        for name, typed in (("Mira", attacks), ("Ogre", ogres)):
            if typed:
                assert "⚔️" in (await table.gm(f"/combatant edit target:{name} attacks:{typed}")).text
        return await table.gm("/turn start")

    return stage
