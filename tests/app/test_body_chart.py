import re
from types import SimpleNamespace

from django.template.loader import render_to_string

from combat.rules.injury_chart import LOCATIONS
from vtt.characters.body_chart import body_chart


def wound(location, level, healed=False):
    return SimpleNamespace(location=location, level=level, healed=healed)


def draw(*wounds, **options):
    return render_to_string("characters/body_chart.html", {"chart": body_chart(wounds), **options})


def test_a_region_shows_its_worst_open_wound_and_any_scar():
    wounds = [wound("left_arm", 3), wound("left_arm", 1), wound("left_arm", 5, healed=True)]
    chart = body_chart([*wounds, wound("head", 4, healed=True)])
    assert chart.summary == "Head: scarred. Left arm: severe laceration (level 3), scarred."


def test_charts_that_look_alike_are_one_cache_key():
    assert (
        len({body_chart([wound("neck", 2)]), body_chart([wound("neck", 1), wound("neck", 2)])}) == 1
    )


def test_a_record_has_no_controls_and_reads_aloud():
    page = draw(wound("chest", 1))
    assert 'aria-label="Body chart. Chest: bruise (level 1)."' in page
    assert "<b>1</b>" in page
    assert 'name="location"' not in page


def test_aiming_offers_every_location():
    buttons = re.findall(r'<button type="submit" name="location" value="(\w+)"', draw(aim="button"))
    assert tuple(buttons) == LOCATIONS


def test_only_the_chosen_radio_is_checked():
    assert re.findall(r'value="(\w+)" required checked', draw(aim="radio", chosen="neck")) == [
        "neck"
    ]
