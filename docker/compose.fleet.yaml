# Three servers on one PostgreSQL. Set both variables in docker/.env or the shell:
#   STAMPEDE_HOST=race.example.org POSTGRES_PASSWORD=... docker compose -f docker/compose.fleet.yaml up
name: stampede-fleet

x-server: &server
  image: stampede
  # Service `one` builds the image, and the others use it. It is in no registry.
  pull_policy: never
  depends_on: [database, one]
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges"]
  # On its first start a server exits if the database is not ready, and this policy restarts it.
  restart: unless-stopped
  logging: &logging
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-environment: &environment
  STAMPEDE_DATABASE: postgresql://stampede@database/stampede
  PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
  STAMPEDE_PASSWORD:
  STAMPEDE_ACCESS:
  TZ: ${TZ:-UTC}

services:
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: stampede
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["database:/var/lib/postgresql/data"]
    restart: unless-stopped
    logging: *logging
  one:
    <<: *server
    build:
      context: ..
      dockerfile: docker/Dockerfile
    depends_on: [database]
    environment:
      <<: *environment
      STAMPEDE_PUBLIC_ADDRESS: ${STAMPEDE_HOST:?set the host name or address that players connect to}:7465
    ports: ["7465:7465/tcp", "7465:7465/udp"]
    volumes: ["one:/data"]
  two:
    <<: *server
    environment:
      <<: *environment
      STAMPEDE_PUBLIC_ADDRESS: ${STAMPEDE_HOST}:7475
    ports: ["7475:7465/tcp", "7475:7465/udp"]
    volumes: ["two:/data"]
  three:
    <<: *server
    environment:
      <<: *environment
      STAMPEDE_PUBLIC_ADDRESS: ${STAMPEDE_HOST}:7485
    ports: ["7485:7465/tcp", "7485:7465/udp"]
    volumes: ["three:/data"]

volumes:
  database:
  one:
  two:
  three:
