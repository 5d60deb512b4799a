# STOWAGE_TOKEN=$(openssl rand -hex 32) docker compose up --build
name: stowage

services:
  stowage:
    build: .
    environment:
      DATABASE_URL: postgresql://stowage:${POSTGRES_PASSWORD:-stowage}@postgres:5432/stowage
      STOWAGE_TOKEN: ${STOWAGE_TOKEN:?Set it to a secret of at least 16 characters}
    ports:
      - ${STOWAGE_ADDRESS:-127.0.0.1:3000}:3000
    depends_on:
      postgres:
        condition: service_healthy
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    # Longer than the 25 s that Stowage gives requests in flight.
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: stowage
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-stowage}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first start runs a temporary server on the Unix socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=stowage]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
