"""Playing with a phone for each hand: the host's side, the phone's, and their screens."""
