"""The fields that chat's commands have in common."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, StringConstraints

from combat.rules.given import NO_NULLS, Faces


def _numbers(faces: Any) -> Any:
    if not isinstance(faces, str):
        return faces
    words = faces.replace(",", " ").split()
    if not all(re.fullmatch(r"[0-9]{1,7}", word) for word in words):
        raise ValueError("Write each die’s face as a whole number, such as 3 5")
    return words


Typed = Annotated[str, StringConstraints(strip_whitespace=True), NO_NULLS]
Code = Annotated[str, StringConstraints(pattern=r"^[\w-]*$", max_length=24)]
# What a person's own dice showed, as a list or as they would type it.
TypedFaces = Annotated[Faces, BeforeValidator(_numbers)]
