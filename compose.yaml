# docs/operators/hosting.md has the steps.
# The name decides the volume. It has no default: a fixed one would give two clones one database,
# and the folder's name would give a moved clone an empty one.
name: >-
  ${BOT_INSTANCE:?add it to .env. To keep the games that the first release stored, write
  BOT_INSTANCE=hobbit-bot. For a new bot, choose a name that no other on this machine has}

services:
  bot:
    build: .
    env_file: .env
    environment:
      HOBBIT_DATABASE: /data/hobbit.db
    volumes:
      - data:/data
      # For house editions, with HOBBIT_EDITIONS=/editions in .env:
      # - ./editions:/editions:ro
    # This covers a reboot. deploy/supervise.py backs off after failures, and idles on a bad token.
    restart: unless-stopped
    stop_grace_period: 60s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
      options: {max-size: 10m, max-file: "5"}

volumes:
  data:
