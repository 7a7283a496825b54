"""What a socket or the API may do to a map."""
