# Not built or run by this project's tests.
#
# Put the server's variables in .env, then:
#   docker compose up --detach                                   one process on SQLite
#   docker compose --profile fleet up --detach --scale worker=3  PostgreSQL and more workers
# For the second, .env also needs POSTGRES_PASSWORD, and
#   DATABASE_URL=postgres://pullwright:${POSTGRES_PASSWORD}@postgres/pullwright

x-pullwright: &pullwright
  build: .
  env_file: .env
  environment: { HOST: 0.0.0.0, PORT: 3000, PULLWRIGHT_DATA_DIR: /data }
  restart: unless-stopped
  # A little longer than PULLWRIGHT_DRAIN_SECONDS, so that runs can finish.
  stop_grace_period: 330s
  # Bubblewrap makes namespaces and mounts a /proc of its own, which Docker's default profiles forbid.
  # It needs no capability and no privileged mode.
  security_opt:
    - seccomp=unconfined
    - apparmor=unconfined
    - systempaths=unconfined
  # The sandbox's own caps stop accidents; these hold against a hostile command.
  mem_limit: 8g
  pids_limit: 8192
  depends_on:
    postgres: { condition: service_healthy, required: false }

services:
  server:
    <<: *pullwright
    # Put a proxy that speaks HTTPS in front.
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["data:/data"]
    healthcheck:
      test: ["CMD", "curl", "--fail", "--silent", "http://127.0.0.1:3000/readyz"]

  worker:
    <<: *pullwright
    profiles: [fleet]
    command: [worker]

  postgres:
    image: postgres:17
    profiles: [fleet]
    restart: unless-stopped
    environment: { POSTGRES_USER: pullwright, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:-}" }
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "pullwright"]
      interval: 5s

volumes:
  data:
  postgres:
