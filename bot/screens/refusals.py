"""The sentence for each reason that a table can give for turning something down."""

from typing import Any

from bot.screens.reader import Phrase
from bot.screens.registry import SCREENS
from engine.model.refusals import Reason, RefusalError

_SENTENCES = {
    Reason.NO_TABLE: Phrase("That table is gone. `/hobbit start` opens a new one."),
    Reason.CHANNEL_TAKEN: Phrase("This channel already has a game."),
    Reason.TOO_MANY_REVIEWS: Phrase(
        "You can ask for {n} review a minute. Try again shortly.",
        "You can ask for {n} reviews a minute. Try again shortly.",
    ),
    Reason.REVIEWS_BUSY: Phrase("Many reviews are being worked out just now. Try again shortly."),
    Reason.TOO_MANY_LOBBIES: Phrase(
        "You already host {n} open lobby in this server. Start or close it first.",
        "You already host {n} open lobbies in this server. Start or close one of them first.",
    ),
    Reason.NO_SEAT: Phrase("You have no seat at this table."),
    Reason.NOT_JOINED: Phrase("You have no seat at this table. Press **Join** first."),
    Reason.NOT_ON_OFFER: Phrase("That choice is not on offer."),
    Reason.TABLE_CLOSED: Phrase("This table has closed."),
    Reason.ALREADY_BEGUN: Phrase("The game has already begun."),
    Reason.ALREADY_SEATED: Phrase("You already have a seat."),
    Reason.TABLE_FULL: Phrase("The table is full. The host can free a seat under **Settings**."),
    Reason.REMOVED_BY_HOST: Phrase(
        "The host freed your seat, so you cannot join this lobby again."
    ),
    Reason.NOT_THE_HOST: Phrase("Only the host can do that, unless they stay quiet for 3 minutes."),
    Reason.AI_JUST_ADDED: Phrase("An AI has just been added. Press **Add AI** again for another."),
    Reason.FIGURE_TAKEN: Phrase("Someone else is playing {figure}."),
    Reason.SEAT_CHANGED: Phrase(
        "That page is out of date: the seats have changed. Choose a seat again."
    ),
    Reason.TOO_FEW_PLAYERS: Phrase(
        "{game} needs at least {n} player. Wait for a friend to join, or press **Add AI**.",
        "{game} needs at least {n} players. Wait for a friend to join, or press **Add AI**.",
    ),
    Reason.EDITION_GONE: Phrase("That house edition is gone. Choose another under **Settings**."),
    Reason.NOT_IN_EDITION: Phrase(
        "That house edition does not have {variant}. Play without it, or choose another edition "
        "under **Settings**."
    ),
    Reason.TERMS_CHANGED: Phrase(
        "The settings have changed again. Read them, then press **Accept**."
    ),
    Reason.TERMS_NOT_ACCEPTED: Phrase(
        "Someone joined before the clock was shortened or the game became rated. Wait for them "
        "to press **Accept**, or change it back or free their seat under **Settings**."
    ),
    Reason.TERMS_ALREADY_ACCEPTED: Phrase("You have nothing new to accept."),
    Reason.BY_INVITATION: Phrase("This table is by invitation. Ask its host to invite you."),
    Reason.NOT_INVITED: Phrase("That invitation is for someone else."),
    Reason.TOO_MANY_INVITES: Phrase(
        "You can send {n} invitation an hour, so none of these was sent. Try again later.",
        "You can send {n} invitations an hour, so none of these was sent. Choose fewer people, "
        "or try again later.",
    ),
    Reason.TOO_MANY_GUESTS: Phrase(
        "A lobby can invite {n} person in all, so none of these was invited.",
        "A lobby can invite {n} people in all, so none of these was invited.",
    ),
    Reason.APPEAL_WHILE_CLOSED: Phrase("Open the table to everyone before you ping the role."),
    Reason.NOT_BEGUN: Phrase("The game has not begun yet."),
    Reason.GAME_OVER: Phrase("This game is over."),
    Reason.MOVED_ON: Phrase("The game has moved on since that button was made."),
    Reason.NOT_YOUR_TURN: Phrase("It is not your turn. The table shows who must act."),
    Reason.ILLEGAL_MOVE: Phrase("You cannot do that now."),
    Reason.ALREADY_CHOSEN: Phrase("That choice is already in."),
    Reason.TOO_MANY_CHANGES: Phrase(
        "You have changed this choice {n} time, so the last one stands.",
        "You have changed this choice {n} times, so the last one stands.",
    ),
    Reason.AWAY: Phrase("The AI is keeping your seat. Press **I'm back** on the table."),
    Reason.NOT_AWAY: Phrase("You already hold your seat."),
    Reason.SHUT_OUT: Phrase(
        "You cannot reach this game's channel just now, so you cannot play from here either. "
        "Your clock is stopped."
    ),
    Reason.BOT_REMOVED: Phrase(
        "I am no longer in that server. The game waits until I am invited back."
    ),
    Reason.LAPSED: Phrase("This try has lapsed. `/hobbit daily` opens today's game."),
    Reason.PAUSED: Phrase("The game is paused. Press **Resume** on the table."),
    Reason.NOT_PAUSED: Phrase("The game is not paused."),
    Reason.CLOSING: Phrase(
        "The game is being called off. To play on, press **Withdraw** on the table."
    ),
    Reason.NO_HINTS: Phrase("Hints are only for games with one person against the AI."),
    Reason.NOTHING_TO_DECIDE: Phrase("There is nothing for you to decide just now."),
    Reason.ALREADY_STOPPED: Phrase("The game has already stopped."),
    Reason.ALREADY_PAUSED_ONCE: Phrase(
        "This turn has had its pause. You can ask again on the next."
    ),
    Reason.ALREADY_AGREED: Phrase("You have already asked. The table shows who else agrees."),
    Reason.ALREADY_DECLINED: Phrase("You have already declined."),
    Reason.TOO_MANY_OFFERS: Phrase(
        "You have asked {n} time this turn. Ask again on the next.",
        "You have asked {n} times this turn. Ask again on the next.",
    ),
    Reason.VOTE_OVER: Phrase("That vote is over, so this button is out of date."),
    Reason.NOT_FINISHED: Phrase("Only a finished game can be voided."),
    Reason.ALREADY_VOID: Phrase("This game is already void."),
    Reason.OWN_LOSS: Phrase("You lost this rated game, so another moderator must void it."),
    Reason.ONE_TOURNAMENT: Phrase("This server already has a tournament, and runs one at a time."),
    Reason.TOURNAMENT_BEGUN: Phrase("The tournament has already begun."),
    Reason.TOURNAMENT_OVER: Phrase("That tournament is over."),
    Reason.TOURNAMENT_FULL: Phrase("The tournament is full. A place opens if someone leaves."),
    Reason.ALREADY_ENTERED: Phrase("You are already in. I will ping you when you are needed."),
    Reason.NOT_ENTERED: Phrase("You are not in this tournament."),
    Reason.ALREADY_OUT: Phrase("They are no longer in the tournament."),
    Reason.BARRED: Phrase("An organiser removed you, so you cannot join this tournament again."),
    Reason.TOO_FEW_ENTRANTS: Phrase(
        "A tournament needs at least {n} person.", "A tournament needs at least {n} people."
    ),
    Reason.NOT_CHECKED_IN: Phrase(
        "It starts by itself at the time shown, and sooner only once everyone has checked in. "
        "You can change the time under **Organise**."
    ),
    Reason.THREAD_RESERVED: Phrase(
        "This thread is kept for a tournament until that ends. Start your game somewhere else."
    ),
    Reason.MUST_BE_PLAYED_OUT: Phrase(
        "A tournament game cannot be paused or called off. You can resign with `/hobbit leave`."
    ),
}


def sentence_for(refusal: RefusalError) -> Phrase:
    sentence, facts = _SENTENCES[refusal.reason], refusal.facts
    blanks: dict[str, Any] = dict(facts)
    if "game" in facts:
        screens = SCREENS[str(facts["game"])]
        blanks["game"] = screens.title
        if "figure" in facts:
            blanks["figure"] = screens.figures[str(facts["figure"])]
        if "variant" in facts:
            blanks["variant"] = screens.variants[str(facts["variant"])].name
    if sentence.plural:
        blanks["n"] = facts["least" if "least" in facts else "limit"]
    return Phrase(sentence.english, sentence.plural, **blanks)
