"""Finding somebody to play: open tables, quick pairing, and blocking and reporting."""
