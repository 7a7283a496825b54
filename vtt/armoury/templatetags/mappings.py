from collections.abc import ItemsView, Mapping

from django import template

from combat.rules.sheet import Sheet

register = template.Library()


@register.filter
def entries(mapping: Mapping[str, object]) -> ItemsView[str, object]:
    """In a template, `pack.items` would find a thing called “items” before the method."""
    return mapping.items()


@register.filter
def stats_in_order(sheet: Sheet) -> ItemsView[str, int]:
    """The system's own first, since PostgreSQL does not keep the order of keys."""
    return (dict.fromkeys(sheet.core_stats, 0) | sheet.stats).items()
