"""Outside bots: their owners' tokens, their connections, and challenges to them."""
