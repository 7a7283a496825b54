from django.urls import include, path

from vtt.api import reference, token_pages
from vtt.api.endpoints import api

in_campaign = [
    path("me/tokens/", token_pages.mine, name="mine"),
    path("settings/api/", token_pages.everyones, name="all"),
    path("api-tokens/<slug:token_code>/revoke/", token_pages.revoke, name="revoke"),
]

urlpatterns = [
    path("c/<slug:code>/", include((in_campaign, "tokens"))),
    path("api/", reference.page, name="api_reference"),
    path("api/openapi.json", reference.openapi, name="openapi"),
    path("api/", api.urls),
]
