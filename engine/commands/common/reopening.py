"""Giving back a form that was refused, with what was typed into it.

Discord returns only a form's code and the text of its boxes, so the code also carries the request that opened it.
"""

from collections.abc import Mapping
from dataclasses import replace

from engine.base.intent import Intent, with_opener
from engine.replies.reply import Button, Outcome, note


class Reopen(Intent):
    opener: str  # the code of the request that opens the form
    typed: dict[str, str]

    def refilled(self, opened: Outcome) -> Outcome:
        if form := opened.reply.form:
            form.inputs = [replace(each, value=self.typed.get(each.fills, "")) for each in form.inputs]
        return opened


def marked(outcome: Outcome, opener: Intent) -> Outcome:
    if form := outcome.reply.form:
        form.code = with_opener(form.code, opener.encode())
    return outcome


def offered(outcome: Outcome, opener: str, options: Mapping[str, object]) -> Outcome:
    """The answer to a form that changed nothing, with the way back to it."""
    if outcome.reply.form:  # Discord lets no form answer another
        outcome = note("A box that is needed has only spaces in it.")
    for control in outcome.reply.controls:
        # These run the request again, and it may be refused again.
        if control.answers is not None:
            control.code = with_opener(control.code, opener)
    typed = {name: str(value) for name, value in options.items() if type(value) in (str, int) and value != ""}
    outcome.reply.rows.append([Button("Reopen the form", Reopen(opener=opener, typed=typed))])
    return outcome
