# The game behind Caddy. The file .env beside this one holds DOMAIN=rummy.example.org, and any of
# the variables in docs/hosting.md.
#
# Both containers use the machine's own network. Caddy then sees each player's real address, which
# a published port can hide behind Docker's own, and passes it on over loopback. The game listens
# only there and believes only loopback, so nobody outside can forge an address.

# The volumes are named after this, so they are found again from any folder.
name: tilerummy

x-service: &service
  network_mode: host
  restart: unless-stopped
  # The game needs 8 seconds at most.
  stop_grace_period: 15s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Unlike the default driver, this one deletes old logs.
  logging:
    driver: local

services:
  game:
    <<: *service
    build: .
    # As process 1, the game could not be stopped while it compiles.
    init: true
    env_file: .env
    environment:
      TILERUMMY_HOST: 127.0.0.1
      TILERUMMY_PORT: "8642"
      # With this slash, the game refuses a DOMAIN that ends in one. Caddy would take it for a
      # path, and answer every other address with an empty page.
      TILERUMMY_PUBLIC_URL: https://${DOMAIN:?write DOMAIN=your.domain in the file .env}/
    volumes:
      - games:/data

  caddy:
    <<: *service
    image: caddy:2
    # The second lets it read a Caddyfile that only its owner, some other user, may read.
    cap_add: [NET_BIND_SERVICE, DAC_OVERRIDE]
    environment:
      DOMAIN: ${DOMAIN}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      game:
        condition: service_healthy

volumes:
  games:
  certificates:
