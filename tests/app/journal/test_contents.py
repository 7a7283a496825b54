from django.db import connection
from django.test.utils import CaptureQueriesContext

from vtt.journal.contents import contents
from vtt.journal.models import Page


def titles(seat, search="", shelf="", leaf=""):
    return [listing.page.title for listing in contents(seat, search, shelf, leaf).listings]


def test_search_wants_every_word_in_any_case_and_puts_titles_first(gm, write):
    write(gm, title="Allies", text="Éowen keeps the **salt** gate")
    write(gm, title="Salt", text="100% pure")
    assert titles(gm, "salt") == ["Salt", "Allies"]
    assert titles(gm, "GATE éowen") == ["Allies"]
    assert titles(gm, "%\0") == ["Salt"]


def test_an_excerpt_shows_the_match(gm, write):
    write(gm, text="dune " * 200 + "the *oasis* lies east")
    assert "the oasis lies" in contents(gm, "oasis", "", "").listings[0].excerpt


def test_shelves(gm, player, note, write):
    write(player, title="Diary")
    assert titles(gm, shelf="private") == titles(gm, shelf="pictures") == [note.title]
    assert titles(gm, shelf="players’") == titles(player, shelf="mine") == ["Diary"]


def test_a_long_journal_is_paged_at_no_more_queries(gm, player, note, client_of, journal):
    client = client_of(gm)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(journal)
        return len(captured)

    few = queries()
    Page.objects.bulk_create(
        Page(campaign=gm.campaign, owner=player, title=f"Day {n:02}") for n in range(60)
    )
    assert queries() == few
    every = [title for leaf in "123" for title in titles(gm, leaf=leaf)]
    assert every == [f"Day {n:02}" for n in range(60)] + [note.title]
