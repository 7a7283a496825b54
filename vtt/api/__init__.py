"""The JSON API, for bots and overlays: the browser's commands and projections, behind a token."""
