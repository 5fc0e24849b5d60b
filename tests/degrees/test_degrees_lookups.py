"""Each lookup has the numbers and the ways out that a table needs."""

FACTS = {
    "Absorb": ["never below 0", "heal what was prevented", "no X", "X at most", "loses 3 and then heals 5"],
    "Bloodied": ["half of maximum HP or less", "above half"],
    "Burned": ["when applied", "d4", "d12 from 9", "Fire", "merge", "2 AP", "Prone", "Inspired Event 2"],
    "Charmed": ["can't attack the charmer", "Advantage", "1 minute"],
    "Confused": ["RP drops to 1", "Wide Open", "Hostile", "d10", "encounter", "a success ends it"],
    "Critical Opening": ["Critical Hits", "X hits", "next encounter"],
    "Damage Down": ["X less", "Long Rest"],
    "Damage Drain": ["no Trait", "Skill Bonus", "Long Rest"],
    "Damage Up": ["X more", "Long Rest"],
    "Dazed": ["1 AP", "1 RP", "Movement", "3 Degrees", "Stunned", "1 minute", "end soonest"],
    "Delay": ["drops by 1", "never comes"],
    "Desperation": ["quarter", "+5", "+10", "+15", "Mark of Fate", "5th Circle", "7 Soul Points", "5 Psi Points"],
    "Doom": ["Wounded", "SUFFICIENT", "Long Rest"],
    "Drained": ["maximum HP", "Long Rest", "the lost HP does not"],
    "Dying": ["0 HP", "Unconscious", "Stabilised", "2 from a Critical Hit", "Injury"],
    "Exhaustion": ["TG", "speed", "1 AP and 1 RP", "5 Degrees", "tenth", "Long Rest"],
    "Flanked": ["+2", "90°", "1 RP"],
    "Forced Move": ["full speed", "even", "X Movement actions"],
    "Frightened": ["can see its source", "Concentration", "0 RP", "Terror", "1 minute"],
    "Frozen": ["speed is 0", "encounter", "any number of blows"],
    "Grappled": ["Disadvantage", "Slowed", "two Sizes", "2 AP", "TG 8", "Incapacitated", "Reach"],
    "Impaired": ["fail every Trait Test", "supernatural", "1 minute", "a success ends it"],
    "Incapacitated": ["0 AP", "0 RP", "speak", "Concentration", "Initiative"],
    "Incorporeal": ["Bludgeoning", "Silvered", "occupied space"],
    "Inspired": ["1 AP", "Long Rest"],
    "Invisible": ["Initiative", "Surprised", "Advantage", "Disadvantage", "sense them"],
    "Marked": ["one Mark at a time", "several creatures", "1 day"],
    "Mind Lock": ["SB", "Disadvantage", "Cantrips", "Concentration", "encounter"],
    "Paralysed": ["Incapacitated", "Physique and Agility", "Critical Hit", "AoC", "1 minute"],
    "Petrified": ["Slowed", "ten times", "Resistance", "Poison and Disease", "no end"],
    "Poisoned": ["-1", "1 minute", "minimum", "came with no Test", "Petrified"],
    "Prone": ["Crawl", "AoC", "3 m"],
    "Restrained": ["speed is 0", "Advantage", "Agility"],
    "Sap": ["-2", "random", "Endurance", "Long Rest", "psionic power"],
    "Silenced": ["Verbal Components", "1 minute", "a success ends it"],
    "Slowed": ["Agility", "1 RP", "1 m", "3 Degrees", "Petrified", "carrying"],
    "Stunned": ["Dazed", "Incapacitated", "Physique and Agility", "1 minute"],
    "Suppressed": ["Disadvantage", "Crawling", "Critical Hit", "5 or more"],
    "Surprised": ["Initiative", "1 RP", "first turn"],
    "Terror": ["Frightened", "+5", "TG 10 Determination", "6 m", "Dodge", "0 RP", "Teleports"],
    "Unaware": ["Hidden", "Disadvantage", "Advantage", "sense it"],
    "Unconscious": ["Incapacitated", "still Prone", "Critical Hit"],
    "Vulnerability": ["every damage type", "next encounter", "doubles"],
    "Wide Open": ["Advantage", "next turn ends"],
    "Wounded": ["ablative", "plus 3", "halved", "Knocked Out", "Final Moment", "at least 1 HP"],
}


async def test_the_list_has_all_45_conditions(table):
    listing = await table.stranger("/condition list game:degrees")
    assert f"{len(FACTS)} conditions" in listing
    assert len(FACTS) == 45
    assert [name for name in FACTS if name not in listing] == []


async def test_no_lookup_leaves_out_a_rule(table):
    missing = []
    for name, facts in FACTS.items():
        lookup = await table.stranger(f"/condition info name:{name} game:degrees")
        missing += [(name, fact) for fact in facts if fact not in lookup]
    assert missing == []
