# Untested: this file has never been run. See docs/deployment.md.
x-mcrag: &mcrag
  build: .
  image: mcrag
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://mcrag@database/mcrag
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    MCRAG_URL: ${MCRAG_URL:?Set MCRAG_URL in .env to the https address of your reverse proxy}
  volumes:
    - files:/data
  depends_on:
    database:
      condition: service_healthy

services:
  web:
    <<: *mcrag
    # For a reverse proxy on this machine, which adds HTTPS.
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      start_period: 1m

  worker:
    <<: *mcrag
    command: worker

  database:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    shm_size: 1gb
    environment:
      POSTGRES_USER: mcrag
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mcrag]
      interval: 5s

volumes:
  database:
  files:
