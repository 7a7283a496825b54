"""Data saved by each release, which every later version must open."""

from pathlib import Path

FOLDER = Path(__file__).parent


def releases():
    """Their folders, oldest first."""
    return sorted(FOLDER.glob("*.*/"), key=lambda folder: [*map(int, folder.name.split("."))])


def archives():
    return [archive for release in releases() for archive in sorted(release.glob("*.zip"))]
