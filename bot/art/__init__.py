"""The public view as a picture.

A scene is a small frozen value holding all that a picture shows. Scenes are made in the main
process, and only `paint` and the modules that draw load Pillow, in a worker.
"""
