"""Screens, gestures and storage: the only code that knows a browser."""
