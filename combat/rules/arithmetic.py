"""Numbers that carry their terms, so that the log can explain each one."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Term:
    label: str
    value: int


@dataclass(frozen=True, slots=True)
class Sum:
    label: str
    total: int
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        """For example "6 = FIN 3 + Knife Fighting 3"."""
        working = " ".join(
            f"{'−' if term.value < 0 else '+'} {term.label} {abs(term.value)}"
            for term in self.terms
        ).removeprefix("+ ")
        unclamped = sum(term.value for term in self.terms)
        if unclamped == self.total:
            return f"{self.total} = {working}"
        bound = "at least" if unclamped < self.total else "at most"
        return f"{self.total} = {working} ({bound} {self.total})"


def add(
    label: str, first: Term, *others: Term, least: int | None = None, most: int | None = None
) -> Sum:
    """Add the terms, clamping once at the end. Later terms of 0 explain nothing and are dropped."""
    total, terms = first.value, [first]
    for term in others:
        if term.value:
            total += term.value
            terms.append(term)
    if least is not None and total < least:
        total = least
    if most is not None and total > most:
        total = most
    return Sum(label, total, tuple(terms))
