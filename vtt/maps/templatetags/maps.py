from django import template
from pydantic_core import to_json

register = template.Library()


@register.filter
def as_json(value: object) -> str:
    return to_json(value).decode()
