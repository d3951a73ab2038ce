"""The Review button of a finished game."""

from bot.client import HobbitBot
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.results.review import review_page
from bot.screens.screen import Action
from cogs.base import Click, HobbitCog, on_click
from engine.storage.history import Visibility


class Review(HobbitCog):
    """Answers with a new private page, so the clicked one stays."""

    @on_click(Action.REVIEW)
    async def review(self, click: Click) -> None:
        reply, table_id = click.reply, click.control.table or click.control.argument
        if reply.interaction.guild_id is None:
            guild = (await self.bot.tables.get(table_id)).table.guild
            visibility = Visibility.of_own_games(guild, reply.user)
        else:
            visibility = await self.visibility(reply.interaction)
        if (review := await self.bot.reviews.review(visibility, table_id)) is None:
            is_early = await self.bot.history.may_open(visibility, table_id)
            raise TurnedDownError(replies.STILL_SECRET if is_early else replies.NOT_IN_HISTORY)
        await reply.private(review_page(reply.reader, review))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Review(bot))
