"""The one place where a failed command or click becomes a private sentence."""

import logging

from bot.discord_api.replies import Reply, TakenError
from bot.screens import replies
from bot.screens.reader import Phrase
from bot.screens.refusals import sentence_for
from engine.model.refusals import RefusalError
from engine.model.table import new_tag
from engine.storage.errors import StorageError

log = logging.getLogger(__name__)


class TurnedDownError(Exception):
    """A cog turns down a command or click that no table has seen."""

    def __init__(self, why: Phrase) -> None:
        super().__init__(why.english)
        self.why = why


async def explain(reply: Reply, error: BaseException, table_id: str = "") -> None:
    if isinstance(error, TakenError):
        return
    if isinstance(error, RefusalError | TurnedDownError):
        await reply.say(sentence_for(error) if isinstance(error, RefusalError) else error.why)
        return
    reference = new_tag()[:8]
    place = f"table {table_id or '-'}: failure {reference}"
    if isinstance(error, StorageError):
        log.error("%s: %s", place, error)
        text = replies.NOT_SAVED
    else:
        log.error("%s", place, exc_info=error)
        text = replies.WENT_WRONG
    await reply.say(replies.failure(text, reference))
