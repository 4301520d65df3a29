"""Tables at which people and bots play: seats, commands, clocks and bot turns."""
