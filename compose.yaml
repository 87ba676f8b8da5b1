services:
  bot:
    build: .
    # Raw, so that a $ in a password stays as it is.
    env_file:
      - path: .env
        format: raw
    extra_hosts:
      - host.docker.internal:host-gateway
    volumes:
      - data:/data
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  # External, so that no Compose command deletes the data and its backups.
  data:
    external: true
    name: ${GUESS_BOT_VOLUME:-guess-bot_data}
