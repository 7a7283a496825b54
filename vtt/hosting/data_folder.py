"""The folder that holds everything a server remembers."""

import secrets
import tempfile
from pathlib import Path

import platformdirs

DEFAULT = platformdirs.user_data_path("riposte", appauthor=False)


def stored_secret(folder: Path) -> str:
    """The folder's secret key, made on first use and readable only by its owner."""
    path = folder / "secret.key"
    if not path.exists():
        # Renamed into place so that a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
