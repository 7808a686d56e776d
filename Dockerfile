# Untested: no Docker engine has built this image yet. See docs/deployment.md.
ARG NODE_VERSION=22

FROM node:${NODE_VERSION}-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN node scripts/bootstrap.js && npm prune --omit=dev --no-audit --no-fund

# Not Alpine: the lock on the data folder has no musl build.
FROM node:${NODE_VERSION}-bookworm-slim
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json LICENSE ./
COPY bin bin
COPY migrations migrations
COPY reference reference
RUN ln -s /app/bin/shanlu.js /usr/local/bin/shanlu && install -d -o node -g node /data /backups

ENV HOST=0.0.0.0 PUBLIC_URL=http://localhost:3000 DATA_DIR=/data BACKUP_DIR=/backups LOG_TO=stdout
USER node
VOLUME ["/data", "/backups"]
EXPOSE 3000
HEALTHCHECK --start-period=2m CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT ?? 3000}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["shanlu"]
CMD ["start"]
