"""Draws the sprite sheets that the game loads. It is not installed."""
