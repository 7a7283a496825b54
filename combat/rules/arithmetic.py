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
    terms = (first, *[term for term in others if term.value])
    total = sum([term.value for term in terms])
    if least is not None:
        total = max(total, least)
    if most is not None:
        total = min(total, most)
    return Sum(label, total, terms)
