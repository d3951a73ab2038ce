"""The sentence for each reason that a table can give for turning something down."""

from engine.model.refusals import Reason, RefusalError

_SENTENCES = {
    Reason.NO_TABLE: "That table is gone. `/hobbit start` opens a new one.",
    Reason.CHANNEL_TAKEN: "This channel already has a game.",
    Reason.TOO_MANY_LOBBIES: (
        "You already host {limit} open lobbies in this server. Start or close one of them first."
    ),
    Reason.NO_SEAT: "You have no seat at this table.",
    Reason.NOT_JOINED: "You have no seat at this table. Press **Join** first.",
    Reason.NOT_ON_OFFER: "That choice is not on offer.",
    Reason.TABLE_CLOSED: "This table has closed.",
    Reason.ALREADY_BEGUN: "The game has already begun.",
    Reason.ALREADY_SEATED: "You already have a seat.",
    Reason.TABLE_FULL: "The table is full. The host can free a seat under **Settings**.",
    Reason.REMOVED_BY_HOST: "The host freed your seat, so you cannot join this lobby again.",
    Reason.NOT_THE_HOST: "Only the host can do that, unless they stay quiet for 3 minutes.",
    Reason.AI_JUST_ADDED: "An AI has just been added. Press **Add AI** again for another.",
    Reason.FIGURE_TAKEN: "Someone else is playing {figure}.",
    Reason.SEAT_CHANGED: "That page is out of date: the seats have changed. Choose a seat again.",
    Reason.TOO_FEW_PLAYERS: (
        "{game} needs at least {least} players. Wait for a friend to join, or press **Add AI**."
    ),
    Reason.EDITION_GONE: "That house edition is gone. Choose another under **Settings**.",
    Reason.TERMS_CHANGED: "The settings have changed again. Read them, then press **Accept**.",
    Reason.TERMS_NOT_ACCEPTED: (
        "Someone joined before the clock was shortened or the game became rated. Wait for them "
        "to press **Accept**, or change it back or free their seat under **Settings**."
    ),
    Reason.TERMS_ALREADY_ACCEPTED: "You have nothing new to accept.",
    Reason.NOT_BEGUN: "The game has not begun yet.",
    Reason.GAME_OVER: "This game is over.",
    Reason.MOVED_ON: "The game has moved on since that button was made.",
    Reason.NOT_YOUR_TURN: "It is not your turn. The table shows who must act.",
    Reason.ILLEGAL_MOVE: "You cannot do that now.",
    Reason.ALREADY_CHOSEN: "That choice is already in.",
    Reason.TOO_MANY_CHANGES: "You have changed this choice {limit} times, so the last one stands.",
    Reason.AWAY: "The AI is keeping your seat. Press **I'm back** on the table.",
    Reason.NOT_AWAY: "You already hold your seat.",
    Reason.SHUT_OUT: (
        "You cannot reach this game's channel just now, so you cannot play from here either. "
        "Your clock is stopped."
    ),
    Reason.BOT_REMOVED: "I am no longer in that server. The game waits until I am invited back.",
    Reason.PAUSED: "The game is paused. Press **Resume** on the table.",
    Reason.NOT_PAUSED: "The game is not paused.",
    Reason.CLOSING: "The game is being called off. To play on, press **Withdraw** on the table.",
    Reason.NO_HINTS: "Hints are only for games with one person.",
    Reason.NOTHING_TO_DECIDE: "There is nothing for you to decide just now.",
    Reason.ALREADY_STOPPED: "The game has already stopped.",
    Reason.ALREADY_PAUSED_ONCE: "This turn has had its pause. You can ask again on the next.",
    Reason.ALREADY_AGREED: "You have already asked. The table shows who else agrees.",
    Reason.ALREADY_DECLINED: "You have already declined.",
    Reason.TOO_MANY_OFFERS: "You have asked {limit} times this turn. Ask again on the next.",
    Reason.VOTE_OVER: "That vote is over, so this button is out of date.",
    Reason.NOT_FINISHED: "Only a finished game can be voided.",
    Reason.ALREADY_VOID: "This game is already void.",
    Reason.OWN_LOSS: "You lost this rated game, so another moderator must void it.",
}


def sentence_for(refusal: RefusalError) -> str:
    return _SENTENCES[refusal.reason].format(**refusal.facts)
