"""Sparing a person the presses that decide nothing. The moves are the ordinary ones."""

from engine.games.game import joined
from engine.games.quest.attempts import challenge_of
from engine.games.quest.challenge import reroll_move
from engine.games.quest.view import Phase, View

KEEP = reroll_move(())


class QuestShortcuts:
    """The Quest's `Shortcuts`."""

    def in_one_press(self, view: View) -> tuple[str, ...]:
        """Keeping dice that could win only leads to the question of how to pay."""
        if view.phase is not Phase.REROLL:
            return ()
        ways = [way.move for way in challenge_of(view, view.queue[0]).payments(view.dice)]
        return tuple(joined(KEEP, move) for move in (*ways, "give_up")) if ways else ()

    def forced(self, view: View) -> str | None:
        """The only way to win, or one of several that are alike, if declining gains nothing."""
        # With Smaug so near, a leader may fail on purpose, in the hope of ending the game.
        if view.phase not in (Phase.REROLL, Phase.PAY) or view.smaug == 1:
            return None
        challenge = challenge_of(view, view.queue[0])
        if view.phase is Phase.PAY:
            ways = challenge.payments(view.dice)
            return ways[0].move if view.is_last_card and len(ways) == 1 else None
        hopeful = [it for it in challenge.ranked_rerolls(view.dice) if it.odds.chance]
        # Equal odds say nothing of which Ability a win would use up.
        is_all_one = len({it.odds if not challenge.abilities else it for it in hopeful}) == 1
        return hopeful[0].move if is_all_one and all(it.thrown for it in hopeful) else None
