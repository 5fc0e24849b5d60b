"""Reading the reply to /check."""


def answer(seen):
    """What the first card says above its reasons: one line, or one for each case."""
    return seen.news


async def attack(table, by, target, options=""):
    return answer(await table.gm(f"/check attack by:{by} target:{target} {options}".strip()))


async def check(table, target, trait, options=""):
    return answer(await table.gm(f"/check test target:{target} trait:{trait} {options}".strip()))
