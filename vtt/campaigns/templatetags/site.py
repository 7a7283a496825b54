"""Tags that every template has without loading them."""

from django import template

from vtt.campaigns import icons, navigation
from vtt.campaigns.initials import initials
from vtt.campaigns.models import Seat

register = template.Library()

register.simple_tag(icons.icon, name="icon")
register.simple_tag(icons.sprite_url, name="icon_sprite")
register.filter(initials)


@register.simple_tag
def nav_links(seat: Seat, path: str) -> list[navigation.Link]:
    return navigation.nav.links(seat, path)


@register.simple_tag
def settings_tabs(seat: Seat, path: str) -> list[navigation.Link]:
    return navigation.settings_tabs.links(seat, path)
