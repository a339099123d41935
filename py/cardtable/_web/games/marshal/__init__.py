"""Marshal on the screen."""
