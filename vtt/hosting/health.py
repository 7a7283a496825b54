"""Whether this process can reach what it needs to run a table."""

import redis
from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    reachable = {"database": database_answers()}
    if settings.REDIS_URL:
        reachable["redis"] = redis_answers()
    reachable["status"] = all(reachable.values())
    return JsonResponse(
        {part: "ok" if up else "down" for part, up in reachable.items()},
        status=200 if reachable["status"] else 503,
    )


def database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return False
    return True


def redis_answers() -> bool:
    try:
        with redis.from_url(
            settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2
        ) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
