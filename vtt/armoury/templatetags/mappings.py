from collections.abc import ItemsView, Mapping

from django import template

register = template.Library()


@register.filter
def entries(mapping: Mapping[str, object]) -> ItemsView[str, object]:
    """In a template, `pack.items` would find a thing called “items” before the method."""
    return mapping.items()
