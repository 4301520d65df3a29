"""Running the server on this computer: its process, its listeners and its addresses."""
