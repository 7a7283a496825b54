import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
pages = get_asgi_application()

# These imports need the apps that the line above loads.
from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from servestatic import ServeStaticASGI

from vtt.hosting.origins import SameOriginSockets
from vtt.table.routing import websocket_urlpatterns

application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            pages, settings.STATICFILES_DIRS[0], "/static/", max_age=0, autorefresh=True
        ),
        "websocket": SameOriginSockets(AuthMiddlewareStack(URLRouter(websocket_urlpatterns))),
    }
)
