name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: make test (RabbitMQ ${{ matrix.rabbitmq }})
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        rabbitmq: [3.10.25, 4.2.1]
    services:
      rabbitmq:
        image: rabbitmq:${{ matrix.rabbitmq }}
        env:
          RABBITMQ_DEFAULT_USER: give
          RABBITMQ_DEFAULT_PASS: give
    steps:
      # Tests that reconfigure or stop a broker start one of their own.
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ca-certificates git rabbitmq-server
      - uses: actions/checkout@v5
      - run: .ci/run
        env:
          GIVE_AMQP_URL: amqp://give:give@rabbitmq/

  compose:
    name: docker compose up
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    defaults:
      run:
        working-directory: deploy
    steps:
      - uses: actions/checkout@v5
      - name: Start, with replicas
        run: |
          ./configure.sh https://localhost/give
          cp -r ../examples/reference-game plugins/
          echo GIVE_PLUGINS=./plugins/reference-game >> .env
          docker compose build
          docker compose up -d --wait --scale matchmaker=2 --scale world=2 --scale logger=2 \
            --scale nlg-gateway=2 --scale console=2 --scale stepwise=2
      - name: Win a game through the proxy
        run: |
          until docker compose cp caddy:/data/caddy/pki/authorities/local/root.crt root.crt; do sleep 1; done
          chmod a+r root.crt
          cat > smoke.sh <<'END'
          link=$(docker compose exec -T console give account add "$1")
          docker run --rm --network host -e SSL_CERT_FILE=/root.crt -v "$PWD/root.crt:/root.crt:ro" \
            -v "$PWD/smoke.py:/smoke.py:ro" give-platform:local python /smoke.py "$link"
          END
          sh -e smoke.sh first
          docker compose exec -T console give task list | grep reference
      - name: Grafana answers, and Prometheus finds every replica
        run: |
          curl -fsS --cacert root.crt https://localhost/give/grafana/api/health
          for _ in $(seq 40); do
            found=$(docker compose exec -T prometheus promtool query instant http://127.0.0.1:9090 \
              'count(give_event_loop_lag_seconds_count)')
            [[ $found == *"=> 10 "* ]] && exit
            sleep 3
          done
          echo "$found"
          exit 1
      - name: Back up, restore and play again
        run: |
          docker compose exec -T console give backup - > give.dump
          docker compose stop matchmaker nlg-gateway world logger console
          docker compose run --rm -T migrate give restore - < give.dump
          docker compose up -d --wait
          sh -e smoke.sh second
      - if: failure()
        run: docker compose ps --all && docker compose logs --tail 200
