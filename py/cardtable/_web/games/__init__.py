"""Drawing a model, and turning gestures into commands."""
