"""Why a table turns something down. `bot/screens/refusals.py` has the sentence for each reason."""

from enum import Enum, auto


class Reason(Enum):
    """Where a reason comes with facts, its comment names them."""

    NO_TABLE = auto()
    CHANNEL_TAKEN = auto()
    TOO_MANY_LOBBIES = auto()  # limit
    TOO_MANY_REVIEWS = auto()  # limit
    REVIEWS_BUSY = auto()
    NO_SEAT = auto()
    NOT_JOINED = auto()
    NOT_ON_OFFER = auto()

    TABLE_CLOSED = auto()
    ALREADY_BEGUN = auto()
    ALREADY_SEATED = auto()
    TABLE_FULL = auto()
    REMOVED_BY_HOST = auto()
    NOT_THE_HOST = auto()
    AI_JUST_ADDED = auto()
    FIGURE_TAKEN = auto()  # game (its id), figure
    SEAT_CHANGED = auto()
    TOO_FEW_PLAYERS = auto()  # game (its id), least
    EDITION_GONE = auto()
    NOT_IN_EDITION = auto()  # game (its id), variant
    TERMS_CHANGED = auto()
    TERMS_NOT_ACCEPTED = auto()
    TERMS_ALREADY_ACCEPTED = auto()
    BY_INVITATION = auto()
    NOT_INVITED = auto()
    TOO_MANY_INVITES = auto()  # limit
    TOO_MANY_GUESTS = auto()  # limit
    APPEAL_WHILE_CLOSED = auto()

    NOT_BEGUN = auto()
    GAME_OVER = auto()
    LAPSED = auto()
    MOVED_ON = auto()
    NOT_YOUR_TURN = auto()
    ILLEGAL_MOVE = auto()
    ALREADY_CHOSEN = auto()
    TOO_MANY_CHANGES = auto()  # limit
    AWAY = auto()
    NOT_AWAY = auto()
    SHUT_OUT = auto()
    BOT_REMOVED = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    CLOSING = auto()
    NO_HINTS = auto()
    NOTHING_TO_DECIDE = auto()

    ALREADY_STOPPED = auto()
    ALREADY_PAUSED_ONCE = auto()
    ALREADY_AGREED = auto()
    ALREADY_DECLINED = auto()
    TOO_MANY_OFFERS = auto()  # limit
    VOTE_OVER = auto()

    NOT_FINISHED = auto()
    ALREADY_VOID = auto()
    OWN_LOSS = auto()

    ONE_TOURNAMENT = auto()
    TOURNAMENT_BEGUN = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_FULL = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    ALREADY_OUT = auto()
    BARRED = auto()
    TOO_FEW_ENTRANTS = auto()  # least
    NOT_CHECKED_IN = auto()
    THREAD_RESERVED = auto()
    MUST_BE_PLAYED_OUT = auto()


class RefusalError(Exception):
    """Nothing was changed."""

    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts


class StaleError(RefusalError):
    """The control was made for a moment that has passed."""
