"""The parts of mine_puzzles.py."""
