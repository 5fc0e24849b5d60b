"""Requests that only look."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from engine.base.errors import Refusal
from engine.base.intent import Asker, Intent
from engine.changes.change import NO_TABLE
from engine.rules.scene import Scene
from engine.state.creature import Creature
from engine.views.reply import Button, Outcome, Reply


@dataclass(frozen=True)
class Query(Intent):
    shared: bool = field(default=False, kw_only=True)

    needs_table: ClassVar[bool] = True
    public: ClassVar[bool] = False
    rechecks_tracker: ClassVar[bool] = False

    def show(self, scene: Scene, asker: Asker) -> Reply:
        """`scene` holds only what the audience may see."""
        raise NotImplementedError

    def involves(self, scene: Scene, asker: Asker) -> list[Creature]:
        """Whom a public answer would be about."""
        return []

    def share_button(self) -> list[Button]:
        return [] if self.shared else [Button("Share", replace(self, shared=True))]


def look(query: Query, scene: Scene, asker: Asker) -> Outcome:
    if query.needs_table and not scene.table.opened:
        raise Refusal(NO_TABLE)
    view, gms = scene.seen_by(asker.user), scene.table.gms
    public = query.public or query.shared
    involved = query.involves(view, asker) if public and view.secrets else []
    if not public or _names_hidden(query, scene, asker, involved):
        boards = [asker.channel] if query.rechecks_tracker and scene.table.encounter else []
        return Outcome(_shown(query, view, asker), gms=gms, boards=boards, recheck=True)
    outcome = Outcome(replace(_shown(query, scene.public, asker), private=False, replaces=False), gms=gms)
    if query.public and any(creature.hidden or creature.has_secrets for creature in involved):
        outcome.whisper = _shown(query, view, asker)
    return outcome


def _shown(query: Query, scene: Scene, asker: Asker) -> Reply:
    return query.show(scene, asker).unveiled(gm=scene.secrets)


def _names_hidden(query: Query, scene: Scene, asker: Asker, involved: list[Creature]) -> bool:
    """Whether its options make sense only to the GM. `enemies` may take in a hidden creature without naming it."""
    if not any(creature.hidden for creature in involved):
        return False
    try:
        return query.involves(scene.public, asker) != [creature for creature in involved if not creature.hidden]
    except Refusal:
        return True
