"""Players who last: their profiles, their devices, and the ways to sign in."""
