from typing import Any

from django.urls import path

from vtt.table.live.consumer import TableConsumer

socket: Any = TableConsumer.as_asgi()
websocket_urlpatterns: list[Any] = [path("c/<slug:code>/socket", socket)]
