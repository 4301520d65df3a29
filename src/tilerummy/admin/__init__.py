"""Running a club: what `rummy admin` does, and how the server's processes follow it."""
