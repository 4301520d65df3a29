"""What stands between a request and its route: checks, limits, and the wording of refusals."""
