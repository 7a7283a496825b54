"""Refusals that several apps give, and showing one on a form."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm

from combat.rules.refusal import Refusal


class GmOnly(Refusal):
    def __init__(self) -> None:
        super().__init__("forbidden", "Only a GM can do that.")


@contextmanager
def refusals_shown_on(form: BaseForm) -> Iterator[None]:
    """Ends the block at a refusal, so that what was typed comes back with the reason."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, refusal.sentence)
