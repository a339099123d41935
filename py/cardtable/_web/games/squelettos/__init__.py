"""Squelettos on the screen."""
