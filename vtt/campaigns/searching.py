"""Searching for what someone typed, whatever its case."""

import re

from django.db.models import Q


def mentions(field: str, words: str) -> Q:
    # SQLite's LIKE ignores case for ASCII alone. It still spares the slow pattern most rows.
    plain = Q(**{f"{field}__icontains": max(re.split(r"[^\x00-\x7f]", words), key=len)})
    return plain if words.isascii() else plain & Q(**{f"{field}__iregex": re.escape(words)})
