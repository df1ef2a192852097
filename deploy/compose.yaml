# Savernake on PostgreSQL, for a proxy on this machine such as nginx.conf. From the project's root:
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > deploy/.env
#   echo "SAVERNAKE_PUBLIC_URL=https://play.example" >> deploy/.env
#   docker compose --file deploy/compose.yaml up --detach --build

name: savernake

services:
  site:
    build: ..
    restart: unless-stopped
    init: true
    depends_on:
      database:
        condition: service_healthy
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      SAVERNAKE_HOST: "0.0.0.0"
      SAVERNAKE_WORKERS: "${SAVERNAKE_WORKERS:-2}"
      SAVERNAKE_DATABASE_URL: "postgresql://savernake:${POSTGRES_PASSWORD:?set it in deploy/.env}@database/savernake"
      SAVERNAKE_PUBLIC_URL: "${SAVERNAKE_PUBLIC_URL:?set it in deploy/.env}"
      # The proxy arrives through Docker's gateway, which is in one of these networks.
      SAVERNAKE_TRUSTED_PROXIES: "172.16.0.0/12,192.168.0.0/16"
    logging: &rotated
      driver: local

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: savernake
      POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?set it in deploy/.env}"
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while a new database is being set up.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "savernake"]
      interval: 5s
      retries: 12
    logging: *rotated

volumes:
  games:
