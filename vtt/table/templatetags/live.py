from collections.abc import Hashable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from vtt.table.fragments import Fragment, render
from vtt.table.panes import PANES

register = template.Library()


@register.filter
def drawn_by(view: Hashable, template_name: str) -> SafeString:
    """A part that several fragments have in common, rendered once for all of them."""
    return render(Fragment("", template_name, view))


@register.simple_tag(takes_context=True)
def pane(context: template.Context, name: str, subject: str = "", css: str = "") -> SafeString:
    """A pane as it now stands, which table/live.html keeps current. Needs `live_context`."""
    fragments = PANES[name].fragments(context["table"], context["viewer"], subject)
    return format_html(
        '<div class="{}" data-pane="{}">{}</div>',
        css,
        f"{name}:{subject}" if subject else name,
        mark_safe("".join(map(render, fragments))),
    )
