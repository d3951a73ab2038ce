from bot.screens.reader import ENGLISH
from bot.screens.refusals import sentence_for
from engine.model.refusals import Reason, RefusalError


def test_every_reason_has_a_sentence_of_its_own():
    facts = {"limit": 3, "variant": "short", "figure": "Dori", "game": "quest", "least": 2}
    sentences = {ENGLISH.text(sentence_for(RefusalError(reason, **facts))) for reason in Reason}
    assert len(sentences) == len(Reason)
