"""Text that reads one way for the GM and another for everyone else.

The marks are control characters, which `text.visible` strips from all input, so nobody can type one.
"""

import re

_VEIL = re.compile("\x02([^\x1f]*)\x1f([^\x03]*)\x03")


def veil(secret: str, public: str = "") -> str:
    return f"\x02{unveil(secret, gm=True)}\x1f{unveil(public, gm=False)}\x03"


def unveil(text: str, *, gm: bool) -> str:
    return _VEIL.sub(r"\1" if gm else r"\2", text) if "\x02" in text else text
