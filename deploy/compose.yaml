# Riposte on PostgreSQL and Redis, behind Caddy, which fetches its own certificate.
# Put DOMAIN and POSTGRES_PASSWORD (letters and digits) in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up -d
name: riposte

services:
  riposte:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      RIPOSTE_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name players will type}
      RIPOSTE_WORKERS: ${WORKERS:-2}
      DATABASE_URL: postgres://riposte:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}@postgres/riposte
      REDIS_URL: redis://redis:6379/0
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: riposte
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, riposte]
      interval: 5s
    restart: unless-stopped

  redis:
    image: redis:8
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

  caddy:
    image: caddy:2
    command: [caddy, reverse-proxy, --from, "${DOMAIN}", --to, "riposte:8000"]
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - caddy:/data
    restart: unless-stopped

volumes:
  data:
  postgres:
  caddy:
