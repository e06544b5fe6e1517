# STAMPEDE_DOMAIN=race.example.org docker compose -f docker/compose.https.yaml up
# The server of compose.yaml, with its data, behind Caddy. The domain must point at this machine.
name: stampede
services:
  server:
    extends: { file: compose.yaml, service: server }
    environment:
      - STAMPEDE_PUBLIC_ADDRESS=${STAMPEDE_DOMAIN:?set STAMPEDE_DOMAIN to the name that players will open}
      - STAMPEDE_TRUSTED_PROXY=10.74.65.2
    # A game that dials port 443 sends its datagrams to that port too.
    ports: ["443:7465/udp"]
    networks: [proxy]
  caddy:
    image: caddy:2
    ports: ["80:80/tcp", "443:443/tcp"]
    environment: [STAMPEDE_DOMAIN]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    # A fixed address, so that the server trusts forwarding headers from Caddy alone.
    networks:
      proxy: { ipv4_address: 10.74.65.2 }
    restart: unless-stopped
networks:
  proxy:
    ipam:
      config: [{ subnet: 10.74.65.0/28, ip_range: 10.74.65.8/29, gateway: 10.74.65.1 }]
volumes:
  data:
  certificates:
