def initials(name: str) -> str:
    """What stands in for a portrait: “IK” for Isaude Kerr, “B12” for Bandit 12."""
    first, *rest = name.split() or [name]
    last = rest[-1] if rest else ""
    return (first[:1] + last[: 2 if last.isdigit() else 1]).upper()
