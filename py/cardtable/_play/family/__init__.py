"""Who plays, and how they have done."""
