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

    @property
    def wanted_game(self) -> str:
        return ""

    def share_button(self) -> list[Button]:
        return [] if self.shared else [Button("Share", replace(self, shared=True))]


def look(query: Query, scene: Scene, asker: Asker) -> Outcome:
    if query.needs_table and not scene.table.opened:
        raise Refusal(NO_TABLE)
    view = scene.seen_by(asker.user)

    def own() -> Reply:
        return query.show(view, asker).unveiled(gm=view.secrets)

    public = query.public or query.shared
    involved = query.involves(view, asker) if public and view.secrets else []
    if not public or any(creature.hidden for creature in involved):
        return Outcome(
            own(),
            gms=scene.table.gms,
            boards=[asker.channel] * (query.rechecks_tracker and bool(scene.table.encounter)),
            recheck=True,
        )
    reply = query.show(scene.public, asker).unveiled(gm=False)
    reply.private, reply.replaces = False, False
    whisper = own() if query.public and any(creature.has_secrets for creature in involved) else None
    return Outcome(reply, whisper=whisper, gms=[asker.user])
