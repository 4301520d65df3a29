"""What accumulates for a player: results, the people they have played with, and puzzle days."""
