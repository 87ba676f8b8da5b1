FROM node:26-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts && npm run build && npm prune --omit=dev --ignore-scripts

FROM node:26-bookworm-slim
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY docs/hosting.md /app/docs/
RUN ln -s /app/dist/guess-bot.js /usr/local/bin/guess-bot && install -d -o node -g node /data
USER node
WORKDIR /data
VOLUME /data
# With these, the database, the backups and anything under ~ are on the volume by default.
ENV GUESS_BOT_CONTAINER=true HOME=/data XDG_DATA_HOME=/data
HEALTHCHECK --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:' + (Number(process.env.HEALTH_PORT) || 9100) + '/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["guess-bot"]
