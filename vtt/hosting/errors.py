class HostingError(Exception):
    """Something the host can put right; the message says what."""
