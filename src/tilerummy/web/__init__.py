"""The web server: pages, the JSON routes and the socket of a table."""
