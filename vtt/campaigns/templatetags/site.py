"""Tags that every template has without loading them."""

from django import template

from vtt.campaigns import icons, navigation

register = template.Library()

register.simple_tag(icons.icon, name="icon")
register.simple_tag(icons.sprite_url, name="icon_sprite")
register.simple_tag(navigation.nav.links, name="nav_links")
register.simple_tag(navigation.settings_tabs.links, name="settings_tabs")
