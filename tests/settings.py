"""The real settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["RIPOSTE_DATA"] = tempfile.mkdtemp(prefix="riposte-tests-")
atexit.register(shutil.rmtree, os.environ["RIPOSTE_DATA"], ignore_errors=True)

from vtt.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):  # noqa: F405
    # A file, because threads lock an in-memory database differently from a real one.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # noqa: F405
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
