# Untested: no Docker engine has run this yet. See docs/deployment.md.
services:
  shanlu:
    build: .
    restart: unless-stopped
    init: true
    # The server takes up to a minute to answer the requests that have begun.
    stop_grace_period: 90s
    depends_on:
      database:
        condition: service_healthy
    # Every setting in .env reaches the server.
    env_file: .env
    environment:
      DATABASE_URL: postgres://shanlu:${POSTGRES_PASSWORD}@database/shanlu
      # The port and the volumes below depend on these, whatever .env says.
      HOST: 0.0.0.0
      PORT: 3000
      DATA_DIR: /data
      BACKUP_DIR: /backups
    ports:
      - ${LISTEN_ON:-127.0.0.1}:3000:3000
    volumes:
      - data:/data
      - backups:/backups

  database:
    image: postgres:15-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: shanlu
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a password of letters and digits in .env}
    healthcheck:
      # Over TCP, which stays closed while a new database is being set up.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, shanlu]
      interval: 5s
      retries: 20
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  data:
  backups:
  database:
