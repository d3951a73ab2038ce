"""The Quest as a picture: `scene` says what is shown, and `draw` paints it."""
