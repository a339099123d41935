"""Each person's path through a game: lessons, puzzles and robots, with stars for each."""
