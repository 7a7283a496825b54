"""The base of everything that people write (sheets, house rules, commands), and its limits."""

from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)


class Given(BaseModel):
    """Checked once at the door and immutable afterwards. A misspelt field is an error."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("Input should be a whole number, not true or false")
    return value


def _no_nulls(text: Any) -> Any:
    if isinstance(text, str) and "\x00" in text:
        raise ValueError("Text cannot hold a null character")
    return text


_WHOLE = BeforeValidator(_not_a_flag)
NO_NULLS = BeforeValidator(_no_nulls)

LONGEST_NAME = 80

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME), NO_NULLS
]
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300), NO_NULLS]
Stat = Annotated[int, Field(ge=0, le=999), _WHOLE]
Rank = Annotated[int, Field(ge=0, le=99), _WHOLE]
Modifier = Annotated[int, Field(ge=-999, le=99), _WHOLE]
Amount = Annotated[int, Field(ge=0, le=999_999), _WHOLE]
InjuryLevel = Annotated[int, Field(ge=0, le=6), _WHOLE]
Faces = Annotated[tuple[Annotated[int, _WHOLE], ...], Field(max_length=999)]


def problems(error: ValidationError) -> list[tuple[str, str]]:
    """Each fault as the path of its field and its cause."""
    return [
        (".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, "))
        for fault in error.errors()
    ]


def explain(error: ValidationError) -> str:
    return "; ".join(f"{path}: {cause}" if path else cause for path, cause in problems(error)[:5])
