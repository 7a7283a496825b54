from django import template

from vtt.chat.evenings import is_due

register = template.Library()
register.simple_tag(is_due, name="evening_is_due")
