services:
  bot:
    build: .
    # Named one by one, since an empty line in .env would otherwise blank the image's own settings.
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Set DISCORD_TOKEN in .env}
      DATABASE_URL: ${DATABASE_URL:-sqlite:///data/guess.sqlite}
      DISCORD_GUILD_ID: ${DISCORD_GUILD_ID:-}
      DISCORD_API_URL: ${DISCORD_API_URL:-}
      TYPED_GUESSES: ${TYPED_GUESSES:-false}
      SHARDS: ${SHARDS:-auto}
      LOG_LEVEL: ${LOG_LEVEL:-info}
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
