"""A map's pane holds JSON for the canvas to draw, in place of markup."""

from vtt.table.fragments import Fragment


def datum(kind: str, key: object, value: object) -> Fragment:
    """static/maps/state.js reads each kind."""
    return Fragment(f"map-{kind}-{key}", "maps/datum.html", value)
