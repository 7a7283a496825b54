"""Opening every page of a campaign that its own pages lead to."""

import re
from html import unescape

from tests.app.archive.saga import client_of
from vtt.table.fragments import render
from vtt.table.panes import PANES
from vtt.table.state import Table
from vtt.table.viewer import Viewer

_ADDRESS = re.compile(r'(?:href|src|hx-get)="([^"#]+)')
# Many and alike, and they hold nothing that an archive could change.
_SKIPPED = re.compile(r"/(armoury|injury-chart)/.|/bestiary/.+/.|\?")


def crawl(seat, skipped=_SKIPPED):
    """Each page's response by its address. An error in a view is raised."""
    client, root = client_of(seat), seat.campaign.get_absolute_url()
    seen, queue = {}, [root]
    while queue:
        url = queue.pop()
        if url not in seen:
            response = seen[url] = client.get(url)
            if not response.streaming and response["Content-Type"].startswith("text/html"):
                found = map(unescape, _ADDRESS.findall(response.text))
                queue += [u for u in found if u.startswith(root) and not skipped.search(u)]
    return seen


def map_as(seat):
    """What the shown map's pane holds for a seat."""
    scene, table = seat.campaign.scenes.get().code, Table.read(seat.campaign_id)
    html = "".join(map(render, PANES["map"].fragments(table, Viewer.of(seat), scene)))
    return html.replace(seat.campaign.code, "")
