"""/join, and its form."""

from engine.base.errors import Refusal
from engine.base.intent import Asker
from engine.base.text import quote, squash
from engine.commands.attack.saving import save_attacks
from engine.commands.combatant import placing
from engine.commands.combatant.add import AddCombatant
from engine.commands.combatant.edit import change_numbers
from engine.commands.combatant.names import read_group
from engine.commands.common.change import Change
from engine.commands.common.query import Query
from engine.derived.view import TableView
from engine.replies.reply import Form, Input, Reply
from engine.rules.draft import Draft
from engine.rules.initiative import roll_initiative


class Join(Change):
    name: str = ""
    hp: str = ""
    initiative: str = ""
    stats: str = ""
    group: str = ""
    reserve: bool = False
    attacks: str = ""

    who = "anyone"

    def apply(self, draft: Draft) -> None:
        user = draft.asker.user
        twin = next((each for each in draft.public.creatures if squash(each.name) == squash(self.name)), None)
        if not twin:
            add = AddCombatant(
                name=self.name,
                hp=self.hp,
                initiative=self.initiative,
                stats=self.stats,
                player=user,
                group=self.group,
                reserve=self.reserve,
                attacks=self.attacks,
            )
            add.apply(draft)
        elif twin.player == user:
            self._return(draft, twin.id)
        else:
            raise Refusal(
                f"There is already a {quote(twin.name)} here, who isn't yours. Choose another name, "
                "or ask the GM to hand them over."
            )

    def _return(self, draft: Draft, id_: int) -> None:
        name = quote(draft[id_].name)
        draft.title, draft.shown[id_] = f"{name} returns", None
        change_numbers(draft, draft[id_], self.hp, self.stats)
        save_attacks(draft, [id_], self.attacks)
        if self.group:
            placing.regroup(draft, draft[id_], read_group(draft, self.group))
        if self.initiative:
            placing.take_initiative(draft, draft[id_], self.initiative)
        if self.reserve and draft[id_].presence != "reserve":
            placing.withdraw(draft, [draft[id_]], "reserve")
        elif draft[id_].presence == "away":
            placing.arrive(draft, draft[id_])
        if not draft.lines and draft[id_].presence == "reserve":
            raise Refusal(f"{name} is in reserve. `/switch` brings them in.")
        if not draft.lines and draft.table.encounter and not draft[id_].place:
            roll_initiative(draft, draft[id_])
        elif not draft.lines:
            raise Refusal(f"{name} is already here. Add `initiative`, `hp`, `stats` or `attacks` to change them.")


class JoinForm(Query):
    def show(self, view: TableView, asker: Asker) -> Reply:
        mine = view.owned_by(asker.user)
        example = " ".join(f"{key}=4" for key, stat in list(view.game.file.stats.items())[:3] if stat.kind == "number")
        inputs = [
            Input("name", "Your character's name", value=mine[0].name if mine else "", required=True),
            Input("hp", "Maximum HP", "Leave empty to keep it" if mine else "20"),
            Input("initiative", "Initiative", "15, or 1d20+3; leave empty to roll later"),
            Input("stats", "Stats (optional)", example),
            Input("attacks", "Attacks (optional)", "Sword +5 1d8+3; Bow +4 ranged 1d6+2"),
        ]
        return Reply(form=Form("Join the encounter", Join(), inputs))
