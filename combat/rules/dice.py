import random
import string
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Roll:
    sides: int
    faces: tuple[int, ...]
    success_on: int | None = None
    # The faces came from a person's own dice or from a scenario, not from the generator.
    given: bool = False


class Dice:
    """The fight's only source of chance: the system's secure generator, unless handed another."""

    def __init__(self, generator: random.Random | None = None) -> None:
        self._generator = generator or random.SystemRandom()

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self._generator.choices(range(1, sides + 1), k=count))

    def label(self) -> str:
        """A name for an attack or wound that says nothing of how many came before it."""
        first = self._generator.choice(string.ascii_lowercase)
        return f"{first}{self._generator.getrandbits(52):013x}"
