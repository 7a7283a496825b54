"""Static files, compressed and cached for good, with no collectstatic step.

One digest of all the files goes in the address as a folder name. Unlike a hash in each file's
name, that leaves the relative imports of ES modules and stylesheets working as written.
"""

import hashlib
import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.contrib.staticfiles.storage import StaticFilesStorage
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"{digest()}/{name}")


def with_static_files(application: Any) -> Any:
    if settings.DEBUG:
        return ASGIStaticFilesHandler(application)
    folder, prefix = compressed_copy(), str(settings.STATIC_URL)
    server = ServeStaticASGI(
        application, max_age=0, immutable_file_test=f"^{prefix}{digest()}/", allow_all_origins=False
    )
    server.add_files(folder, prefix)
    server.add_files(folder, prefix + digest())
    return server


@cache
def sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            found.setdefault(name, Path(storage.path(name)))
    return found


@cache
def digest() -> str:
    whole = hashlib.sha256()
    for name, path in sorted(sources().items()):
        whole.update(name.encode() + path.read_bytes())
    return whole.hexdigest()[:12]


def compressed_copy() -> Path:
    copies = settings.DATA_DIR / "cache" / "static"
    folder = copies / digest()
    with FileLock(settings.DATA_DIR / "cache" / "static.lock"):
        if not folder.exists():
            shutil.rmtree(copies, ignore_errors=True)
            copies.mkdir(exist_ok=True)
            draft = Path(tempfile.mkdtemp(dir=copies))
            compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
            for name, source in sources().items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, draft / name)
                if compressor.should_compress(name):
                    compressor.compress(draft / name)
            draft.rename(folder)
    return folder
