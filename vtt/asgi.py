import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
pages = get_asgi_application()

# These imports need the apps that the line above loads.
from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter

from vtt.hosting.origins import SameOriginSockets
from vtt.hosting.proxy import BehindProxy
from vtt.hosting.static_files import with_static_files
from vtt.table.routing import websocket_urlpatterns

sockets = SameOriginSockets(AuthMiddlewareStack(URLRouter(websocket_urlpatterns)))
application = BehindProxy(
    ProtocolTypeRouter({"http": with_static_files(pages), "websocket": sockets})
)
