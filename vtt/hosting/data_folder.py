"""The folder that holds everything a server remembers."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import platformdirs
from filelock import ReadWriteLock, Timeout

from vtt.hosting.errors import HostingError

DEFAULT = platformdirs.user_data_path("riposte", appauthor=False)
SECRET_FILE = "secret.key"


def stored_secret(folder: Path) -> str:
    """The folder's secret key, made on first use and readable only by its owner."""
    path = folder / SECRET_FILE
    if not path.exists():
        # Renamed into place so that a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()


@contextmanager
def claim(folder: Path, *, alone: bool) -> Iterator[None]:
    """Hold the folder, alone or alongside other servers that share a Redis."""
    (folder / "cache").mkdir(exist_ok=True)
    lock = ReadWriteLock(folder / "cache" / "in-use.lock", timeout=1)
    with ExitStack() as held:
        try:
            held.enter_context(lock.write_lock() if alone else lock.read_lock())
        except Timeout:
            raise HostingError(f"Riposte is already running on {folder}. Stop it first.") from None
        yield
