"""The solver's speed beside its peer, and a hunt for its worst cases."""
