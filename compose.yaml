# Two web processes behind a proxy, two workers and the scheduler. docs/deployment.md has the steps.
name: proppie

x-proppie: &proppie
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    DATABASE_URL: postgres://proppie:${POSTGRES_PASSWORD:?set it in .env}@postgres/proppie
    REDIS_URL: redis://valkey:6379/0
    # A volume serves one host. For several, name a bucket in .env.
    PROPPIE_FILES: ${PROPPIE_FILES:-/files}
    PROPPIE_PROXIES: 172.30.81.0/24
    PROPPIE_URL: ${PROPPIE_URL:?set it in .env}
    PROPPIE_SECRET_KEY: ${PROPPIE_SECRET_KEY:?add what `proppie keys` prints to .env}
    PROPPIE_AUDIT_KEY: ${PROPPIE_AUDIT_KEY:?add what `proppie keys` prints to .env}
    PROPPIE_ENCRYPTION_KEYS: ${PROPPIE_ENCRYPTION_KEYS:?add what `proppie keys` prints to .env}
  volumes:
    - files:/files
    - cache:/var/cache/proppie
  depends_on:
    postgres: {condition: service_healthy}
    valkey: {condition: service_healthy}

x-background: &background
  <<: *proppie
  # The image's check is the web server's. The alert rules watch these.
  healthcheck: {disable: true}
  stop_grace_period: 1m

services:
  web:
    <<: *proppie
    command: [web, --host=0.0.0.0]
    deploy: {replicas: 2}

  prompt-worker:
    <<: *background
    command: [worker, "--queues=chat,simulation,upkeep"]

  slow-worker:
    <<: *background
    command: [worker, "--queues=ocr,bulk"]

  scheduler:
    <<: *background
    command: [scheduler]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      PROPPIE_URL: ${PROPPIE_URL}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    shm_size: 1gb
    command: >-
      postgres -c shared_buffers=256MB -c work_mem=32MB -c maintenance_work_mem=256MB
      -c max_wal_size=2GB -c random_page_cost=1.1 -c jit=off -c log_min_error_statement=panic
    environment:
      POSTGRES_USER: proppie
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=proppie]
      interval: 5s
      retries: 20

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --appendonly, "yes"]
    volumes: ["valkey:/data"]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s
      retries: 20

networks:
  default:
    ipam:
      config: [{subnet: 172.30.81.0/24}]

volumes: {cache: {}, certificates: {}, files: {}, postgres: {}, valkey: {}}
