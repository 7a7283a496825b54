"""Seeded ways to spoil a good input. RIPOSTE_FUZZ=20 tries twenty times as many."""

import json
import os

EFFORT = int(os.environ.get("RIPOSTE_FUZZ", 1))


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


TEXTS = [
    *("", " ", "\x00", "a\x00b", "\n", "\r\nX-Header: 1", "\u202e", "\uffff", "İß", "😀" * 80),
    *("x" * 81, "x" * 5000, "%", "_", "'", '"', "\\", "{0}", "%s", "<script>", "../..", "*", "("),
    *("-1", "0", "1.5", "1e999", "NaN", "²", "٣", "9" * 19, "9" * 30, "9" * 5000, "true", "null"),
    *("[]", "{}", '{"a":1}', "[" * 3000, "/roll 9999d9999!", "/w \x00 a", "1d1!", "0000-00-00"),
]
VALUES = [
    *TEXTS,
    *("\ud800", None, True, False, 0, 1, -1, 7, 999, 2**31, 2**63, -(2**63) - 1, 10**400),
    *(10**6, -(10**6), 0.5, 1e-300, 1e308, float("inf"), float("nan")),
    *([], {}, [None], [[]], [{}], [0], [-1], ["\x00"], [1] * 2000),
    *({"\x00": 1}, {"a": {"a": None}}, nested(150), nested(900)),
]


def mangled(random, good, likely=()):
    """`good` with something in it replaced, added or dropped. `likely` values get further."""

    def value():
        return random.choice(likely if likely and random.random() < 0.3 else VALUES)

    if not good or not isinstance(good, dict | list):
        return value()
    spoilt, roll = good.copy(), random.random()
    place = random.choice(list(good) if isinstance(good, dict) else range(len(good)))
    if roll < 0.1:
        del spoilt[place]
    elif roll < 0.15 and isinstance(good, dict):
        spoilt[random.choice(TEXTS)] = value()
    elif roll < 0.6:
        spoilt[place] = value()
    else:
        spoilt[place] = mangled(random, good[place], likely)
    return spoilt


def garbled(random, text):
    """Text with a piece cut out or pasted in."""
    start = random.randrange(len(text) + 1)
    return text[:start] + random.choice(TEXTS) + text[start + random.choice([0, 1, 5, 999]) :]
