"""Results of finished matches and solved puzzles."""
