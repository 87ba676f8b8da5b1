services:
  bot:
    build: .
    # Named one by one, since an empty line in .env would otherwise blank the image's own settings.
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Set DISCORD_TOKEN in .env}
      DATABASE_URL: ${DATABASE_URL:-sqlite:///data/guess.sqlite}
      PGSSLMODE: ${PGSSLMODE:-}
      BACKUP_DIR: ${BACKUP_DIR:-}
      ALLOW_EMPTY_DATABASE: ${ALLOW_EMPTY_DATABASE:-}
      TYPED_GUESSES: ${TYPED_GUESSES:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
      PORT: ${PORT:-}
      HEALTH_PORT: ${HEALTH_PORT:-9100}
      HEALTH_HOST: ${HEALTH_HOST:-}
      SHARDS: ${SHARDS:-}
      DISCORD_GUILD_ID: ${DISCORD_GUILD_ID:-}
      DISCORD_API_URL: ${DISCORD_API_URL:-}
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
