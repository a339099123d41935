"""The flow at the table: turns, curtain, undo, saved games. It knows no browser."""
