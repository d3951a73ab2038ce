"""Each game's face, by the game's id."""

from bot.screens.face import Face
from bot.screens.hobbiton.face import HobbitonFace
from bot.screens.quest.face import QuestFace

FACES: dict[str, Face] = {"quest": QuestFace(), "hobbiton": HobbitonFace()}
