"""One open game: its commands, the pure step, who may see what, and the model for the screen."""
