# docker compose -f docker/compose.yaml up
# Settings go in docker/.env or the shell; docs/hosting.md lists them.
name: stampede
services:
  server:
    image: stampede
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "${STAMPEDE_PUBLISH:-7465}:7465/tcp"
      - "${STAMPEDE_PUBLISH:-7465}:7465/udp"
    environment:
      - STAMPEDE_PUBLIC_ADDRESS
      - STAMPEDE_TRUSTED_PROXY
      - STAMPEDE_PASSWORD
      - STAMPEDE_ACCESS
      - STAMPEDE_LOBBY
      - STAMPEDE_DOWNLOADS
      - STAMPEDE_DATABASE
      - STAMPEDE_CERTIFICATE
      - STAMPEDE_KEY
      - STAMPEDE_UPDATE_RATE
      - STAMPEDE_THREADS
      - STAMPEDE_MAX_PLAYERS
      - STAMPEDE_MAX_LOBBIES
      - STAMPEDE_MAX_PER_ADDRESS
      - STAMPEDE_DRAIN
      - STAMPEDE_LOG_FORMAT
      - TZ
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges"]
    restart: unless-stopped
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }
volumes:
  data:
