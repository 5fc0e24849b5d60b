"""/table delete."""

from engine.base.errors import Refusal, confirm
from engine.base.intent import Asker
from engine.commands.common import pending
from engine.commands.common.change import NO_TABLE, require_gm
from engine.commands.common.running import DatabaseRequest, check_fresh, confirm_loss
from engine.replies.reply import Outcome, Reply
from engine.repository.tables import Repository
from engine.store.packing import Damaged

_DELETE = (
    "Erase this table for good, with its characters and history? This can't be undone. "
    "`/table export` saves a copy first."
)


async def erase_table(repo: Repository, channel: int) -> dict[int, str]:
    """Returns the tracker that it leaves behind."""
    row = await repo.channels.get(channel)
    try:
        await repo.channels.erase(channel)
    finally:
        repo.forget(channel)
    repo.wakes.pop(channel, None)
    return {channel: row.board} if row else {}


class DeleteTable(DatabaseRequest):
    uses_up_button = True

    async def run(self, repo: Repository, asker: Asker) -> Outcome:
        await pending.check_unanswered(repo.pending, asker)
        try:
            loaded = await repo.load(asker.channel)
            if not loaded.revision:
                raise Refusal(NO_TABLE)
            check_fresh(loaded, asker)
            # A table that was undone to nothing has no GM, but still has its history.
            if not asker.manager and (loaded.table.opened or asker.user not in loaded.record.people):
                require_gm(loaded.view, asker.user)
            confirm_loss(loaded, asker, "delete", _DELETE)
        except Damaged:
            if not asker.manager:
                raise
            confirm(asker.answers, f"delete damaged {await repo.steps.revision(asker.channel)}", _DELETE)
        outcome = Outcome(Reply(text="🗑️ This table and its history are erased.", private=False), changed=True)
        outcome.abandoned = await erase_table(repo, asker.channel)
        await repo.database.scrub()
        return outcome
