"""What each picture shows, as frozen values: screens make them, and `bot.art` paints them.

A scene holds every word of its picture, already in the reader's language. Equal scenes are one
upload. A `figure` is the engine's name for one, which picks its art, and is never lettered.
"""
