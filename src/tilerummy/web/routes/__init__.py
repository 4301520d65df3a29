"""The HTTP routes, a module for each feature with its own limits. `app` lists them."""
