"""The fields that chat's commands have in common."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from combat.rules.given import Faces


def _storable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("Text cannot hold a null character")
    return text


def _numbers(faces: Any) -> Any:
    if not isinstance(faces, str):
        return faces
    words = faces.replace(",", " ").split()
    if not all(re.fullmatch(r"[0-9]{1,7}", word) for word in words):
        raise ValueError("Write each die’s face as a whole number, such as 3 5")
    return words


Typed = Annotated[str, StringConstraints(strip_whitespace=True), AfterValidator(_storable)]
Code = Annotated[str, StringConstraints(pattern=r"^[\w-]*$", max_length=24)]
# What a person's own dice showed, as a list or as they would type it.
TypedFaces = Annotated[Faces, BeforeValidator(_numbers)]
