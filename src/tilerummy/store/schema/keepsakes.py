"""Score pads and named house rules that a player keeps."""
