"""Small steps that the tests of single faults share."""

import asyncio
import re

from vtt.campaigns import seating
from vtt.campaigns.models import Seat

# Well inside every timeout and heartbeat that could make up for a fault.
PROMPTLY = 15
# Escaped for HTML, each quotation mark takes six bytes: 24 kB a card.
BULK = '"' * 3990


async def put_to_the_defender(gm, table, defender):
    """The GM attacks the first player until there is a prompt. Returns how to take the hit."""
    attack = table.attack(table.enemies[0], table.players[0].character)
    while not gm.buttons("prompts"):
        await gm.do("rest", target=table.enemies[0].code)
        await gm.do(**attack)
    return (await defender.until(lambda: defender.buttons("prompts"), PROMPTLY))[-1]


def health_on(page, combatant):
    row = page.panes["tracker"][f"row-{combatant.code}"]
    return int(re.search(r'class="vigour">(\d+)', row)[1])


async def say(page, words):
    answer = await page.send("chat", {"text": words})
    assert "result" in answer, answer


async def all_read(pages, words, within=PROMPTLY):
    await asyncio.gather(
        *[page.until(lambda page=page: words in page.html("log"), within) for page in pages]
    )


def online_on(page):
    return re.findall(r'title="Online">([\w ]*\w)', page.html("presence"))


def remove_seat(table, person):
    """For `Server.run`."""
    seating.remove(Seat.objects.get(campaign__code=table.code, code=person.seat))
