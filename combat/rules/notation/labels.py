"""Telling a roll's label from its dice, without ever taking a slip of the finger for a label."""

import re

from combat.rules.notation.formula import NotationError

_LABEL_START = re.compile(
    r"""
      \# | \[
    | (?<=\s)
      # Not a word of the notation, one mistyped, or a modifier from another tabletop.
      (?! (?: d[hl%f]? | k[hl]? | [hl][kd] | (?:x|kh|kl|dh|dl)?cs | sc | cf | dd | kk
            | x[xo]? | r[ro]? | [ehlf] | min | max )
          (?! ['’-]?[^\W\d_] ) )
      (?: [^\W\d_] | ["'“‘\u2600-\U0001faff] | \([^\W\d_]{3} )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MEANT_FOR_THE_DICE = re.compile(
    r"""
      \b\d*d[\d%]+ | \b[kd][hl]\d* \b | ^(?:[a-z]{1,3}|[a-z]\s+)\d+\b
    | [-−+*×/÷<>=≥≤]\s*\d\w* | [+*]\s*\w*
    | \b(?:plus|minus|times)\s+\d+
    | \b(?:keep|drop)\s+(?:the\s+)?(?:high|low|best|worst|\d)\w*
    | ^(?:with\s+)?(?:adv|dis|disadv|advantage|disadvantage|explode|exploding)\b
    """,
    re.VERBOSE | re.IGNORECASE,
)


def split_label(text: str) -> tuple[str, str]:
    """The dice, then the label."""
    start = _LABEL_START.search(text)
    if not start:
        return text, ""
    dice, label = text[: start.start()], " ".join(text[start.start() :].split())
    if label.startswith("#"):
        return dice, label[1:].strip()
    if re.fullmatch(r"\[[^\[\]]*\]", label):
        return dice, label[1:-1].strip()
    if stray := _MEANT_FOR_THE_DICE.search(label.partition("#")[0]):
        raise NotationError(
            f"“{stray[0].strip()}” would be part of the label, and would not change the roll. "
            "Put all dice and sums first (2d20kh1+3 stealth), or start the label with #."
        )
    return dice, label
