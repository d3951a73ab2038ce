"""Paints the scenes of `bot.scenes`, in a worker. It letters no word that is not in a scene."""
