"""From an uploaded file to a scene."""
