# ./configure.sh https://give.example.org && docker compose up -d --build --wait
# docs/how-to/deploying.md is the manual.

x-container: &container
  restart: unless-stopped
  networks: [inside]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: {max-size: 20m, max-file: "5"}

x-checks: &checks
  interval: 10s
  timeout: 8s
  retries: 6
  start_period: 60s

x-ready: &ready "import sys, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(sys.argv[1], timeout=5)"

# The Docker client may inject a proxy into every container. Nothing inside the deployment may go through it.
x-direct: &direct
  no_proxy: &inner "localhost,127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,nlg-gateway,rabbitmq,prometheus,alertmanager,grafana,${GIVE_NO_PROXY:-localhost}"
  NO_PROXY: *inner

x-give: &give
  <<: *container
  image: give-platform:local
  pull_policy: never
  init: true
  cap_drop: [ALL]

x-settings: &settings
  <<: *direct
  GIVE_AMQP_URL: amqp://give:${RABBITMQ_PASSWORD:?run ./configure.sh}@rabbitmq:5672/
  GIVE_REDIS_URL: redis://:${REDIS_PASSWORD:?run ./configure.sh}@redis:6379/0 ${GIVE_MORE_REDIS_URLS:-}
  GIVE_DATABASE_URL: postgresql://give:${POSTGRES_PASSWORD:?run ./configure.sh}@postgres:5432/give
  GIVE_PUBLIC_URL: https://${GIVE_HOST:?run ./configure.sh}${GIVE_PATH:-}
  GIVE_MAX_EPISODES: ${GIVE_MAX_EPISODES:-2500}
  GIVE_WORLD_BUSY_PERCENT: ${GIVE_WORLD_BUSY_PERCENT:-}
  GIVE_ALLOW_ADDRESSES: ${GIVE_ALLOW_ADDRESSES:-public}
  GIVE_SECRET_KEY: ${GIVE_SECRET_KEY:-}
  GIVE_LOG_LEVEL: ${GIVE_LOG_LEVEL:-info}

x-service: &service
  <<: *give
  environment: *settings
  stop_grace_period: 30s
  depends_on:
    migrate: {condition: service_completed_successfully}

# A worker has its own token, and can reach the gateway alone.
x-worker: &worker
  <<: *give
  networks: [workers]
  # It finishes its games first, and a game lasts up to 20 minutes by default.
  stop_grace_period: 21m
  # What it depends on is stopped after it, so those games can be played to their end.
  depends_on:
    caddy: {condition: service_started}
    nlg-gateway: {condition: service_healthy}
    world: {condition: service_healthy}
    logger: {condition: service_healthy}

services:
  migrate:
    <<: *give
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      args:
        GIVE_PLUGINS: ${GIVE_PLUGINS:-}
    restart: "no"
    command: [give, migrate]
    environment:
      <<: *settings
      GIVE_BASELINE_TOKENS: stepwise=${STEPWISE_TOKEN:?run ./configure.sh} landmark=${LANDMARK_TOKEN:?run ./configure.sh}
    depends_on:
      postgres: {condition: service_healthy}
      rabbitmq: {condition: service_healthy}
      redis: {condition: service_healthy}

  matchmaker:
    <<: *service
    command: [give, serve, matchmaker, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *settings
      GIVE_PROXIES: ${GIVE_PROXIES:-1}
      GIVE_JOINS_PER_HOUR: ${GIVE_JOINS_PER_HOUR:-}
    networks: [inside, outside]
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, *ready, "http://127.0.0.1:8000/readyz"]

  nlg-gateway:
    <<: *service
    command: [give, serve, nlg-gateway, --host, 0.0.0.0, --port, "8001"]
    env_file: [llm.env]
    networks: [inside, outside, workers]
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, *ready, "http://127.0.0.1:8001/readyz"]

  world:
    <<: *service
    command: [give, serve, world, --host, 0.0.0.0, --port, "8002"]
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, *ready, "http://127.0.0.1:8002/readyz"]

  logger:
    <<: *service
    command: [give, serve, logger, --host, 0.0.0.0, --port, "8003"]
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, *ready, "http://127.0.0.1:8003/readyz"]

  console:
    <<: *service
    command: [give, serve, console, --host, 0.0.0.0, --port, "8004"]
    environment:
      <<: *settings
      GIVE_PROXIES: ${GIVE_PROXIES:-1}
      GIVE_SMTP_URL: ${GIVE_SMTP_URL:-}
      GIVE_MAIL_FROM: ${GIVE_MAIL_FROM:-}
      GIVE_PROLIFIC_URL: ${GIVE_PROLIFIC_URL:-}
    networks: [inside, outside]
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, *ready, "http://127.0.0.1:8004/readyz"]

  stepwise:
    <<: *worker
    command: [give, worker, stepwise, --capacity, "250"]
    environment:
      <<: *direct
      GIVE_URL: http://nlg-gateway:8001
      GIVE_TOKEN: ${STEPWISE_TOKEN:?run ./configure.sh}

  landmark:
    <<: *worker
    command: [give, worker, landmark, --capacity, "250"]
    environment:
      <<: *direct
      GIVE_URL: http://nlg-gateway:8001
      GIVE_TOKEN: ${LANDMARK_TOKEN:?run ./configure.sh}

  caddy:
    <<: *container
    image: caddy:2.10.2-alpine
    networks: [outside]
    ports: ["80:80", "443:443"]
    environment:
      <<: *direct
      GIVE_SITE: ${GIVE_SITE:?run ./configure.sh}
      GIVE_PATH: ${GIVE_PATH:-}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on:
      matchmaker: {condition: service_healthy}
      console: {condition: service_healthy}
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8080/"]

  postgres:
    <<: *container
    image: postgres:15.14-bookworm
    # Each replica of a service holds up to six connections.
    command: [postgres, -c, max_connections=300]
    shm_size: 256m
    stop_grace_period: 1m
    environment:
      POSTGRES_USER: give
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run ./configure.sh}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *checks
      # Over TCP, which the image's set-up server does not offer.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, give]

  redis:
    <<: *container
    image: redis:7.4.6-bookworm
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --auto-aof-rewrite-min-size
      - 16mb
      - --maxmemory-policy
      - noeviction
      - --save
      - ""
      - --requirepass
      - ${REDIS_PASSWORD:?run ./configure.sh}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run ./configure.sh}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  rabbitmq:
    <<: *container
    image: rabbitmq:4.2.1-management
    # Its data is filed under its host's name.
    hostname: rabbitmq
    stop_grace_period: 1m
    environment:
      RABBITMQ_DEFAULT_USER: give
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?run ./configure.sh}
    volumes:
      - ./rabbitmq/limits.conf:/etc/rabbitmq/conf.d/20-limits.conf:ro
      - rabbitmq:/var/lib/rabbitmq
    healthcheck:
      <<: *checks
      # rabbitmq-diagnostics, run as root during the first start, can make a cookie that the server cannot read.
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/5672 && : </dev/tcp/127.0.0.1/15672"]

  prometheus:
    <<: *container
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=90d
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  alertmanager:
    <<: *container
    image: prom/alertmanager:v0.28.1
    networks: [inside, outside]
    entrypoint: [sh, /etc/give/start.sh]
    command: [--storage.path=/alertmanager, --cluster.listen-address=]
    environment:
      <<: *direct
      GIVE_ALERTS: ${GIVE_ALERTS:-}
      GIVE_SMTP_URL: ${GIVE_SMTP_URL:-}
      GIVE_MAIL_FROM: ${GIVE_MAIL_FROM:-}
    volumes:
      - ./alertmanager:/etc/give:ro
      - alertmanager:/alertmanager
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9093/-/ready"]

  grafana:
    <<: *container
    image: grafana/grafana:12.2.1
    networks: [inside, outside]
    environment:
      <<: *direct
      GF_SERVER_ROOT_URL: https://${GIVE_HOST:?run ./configure.sh}${GIVE_PATH:-}/grafana/
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run ./configure.sh}
      GF_SECURITY_SECRET_KEY: ${GRAFANA_SECRET_KEY:?run ./configure.sh}
      GF_SECURITY_COOKIE_SECURE: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/study.json
      GF_METRICS_ENABLED: "false"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    depends_on: [prometheus]
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:3000/api/health"]

networks:
  inside: {internal: true}
  workers: {internal: true}
  outside: {}

volumes:
  alertmanager: {}
  caddy: {}
  grafana: {}
  postgres: {}
  prometheus: {}
  rabbitmq: {}
  redis: {}
