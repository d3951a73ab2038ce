"""Why the Quest's AI advises a move."""

from bot.screens.quest.terms import NUMBERS
from bot.screens.reader import Phrase, Reader
from engine.games.quest.motives import Code, Motive

# Translators: a hint's reason. "It" is the move that the hint has just named.
_SENTENCES: dict[Code, Phrase] = {
    "likely_ability": Phrase("It has a better than average chance of the Ability."),
    "saves_cards": Phrase("It saves better cards for later."),
    "long_shot": Phrase("The Ability is a long shot, but no card of yours has a better chance."),
    "best_space": Phrase("It is likeliest to take space {space}, the best for you."),
    "best_space_in_reach": Phrase(
        "It is likeliest to take space {space}, the best within your reach."
    ),
    "space_and_saves_cards": Phrase(
        "It is likeliest to take space {space}, and it saves better cards for later."
    ),
    "best_on_balance": Phrase(
        "It is likeliest to take space {space}, and is your best bet over all the ways that the "
        "bid could go."
    ),
    "best_hope": Phrase("Your {percent} is the party's best hope."),
    "pass_moves_smaug": Phrase("Your chance is {percent}, and passing would move Smaug."),
    "worth_the_risk": Phrase("Your chance is {percent}, and that is worth the risk."),
    "tile_too_dear": Phrase("Your chance is {percent}, and a Dragon tile would cost too much."),
    "win_too_dear": Phrase("Your chance is {percent}, and winning would cost too much."),
    "winner_answers_last": Phrase(
        "Whoever wins this card answers the next one last, and this one is not worth that."
    ),
    "early_end_suits": Phrase("You are ahead, and passing moves Smaug towards an early end."),
    "likeliest_reroll": Phrase("It has the best chance of winning, {percent}."),
    "best_reroll": Phrase("It gives the best chance to win, at {percent}."),
    "cheaper_reroll": Phrase("It gives a cheaper way to win, at {percent}."),
    "cheapest_payment": Phrase("It is the cheapest way to win."),
    "saves_for_later": Phrase("What it would cost can win more on the cards to come."),
}


def explain_motive(reader: Reader, motive: Motive) -> str:
    percent = reader.whole_percent(motive.chance)
    space = NUMBERS[motive.space - 1] if motive.space else ""  # as the table marks it
    return reader.text(_SENTENCES[motive.code], percent=percent, space=space)
