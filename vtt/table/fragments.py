"""A piece of a page: a template and the typed view that fills it. Each is rendered once."""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import NamedTuple, cast

from django.template import Context, Template
from django.template.loader import get_template
from django.utils.safestring import SafeString

REMEMBERED = 4096


class Fragment(NamedTuple):
    """The template gets `id`, which its one root element must carry, and `view`; nothing else.

    So whatever the view leaves out cannot reach a browser, and equal views give equal HTML.
    """

    id: str
    template: str
    view: Hashable = None


def render_afresh(fragment: Fragment) -> SafeString:
    context = Context({"id": fragment.id, "view": fragment.view}, use_l10n=False)
    return _template(fragment.template).render(context)


render = lru_cache(maxsize=REMEMBERED)(render_afresh)


@cache
def _template(name: str) -> Template:
    return cast(Template, get_template(name).template)  # type: ignore[attr-defined]
