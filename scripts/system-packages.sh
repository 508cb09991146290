#!/bin/sh
# Install the browser, the JDK and the servers that the tests lack, where that needs no prompt.
# It never fails: the tests themselves say what they had to leave out.

have() {
    for program; do command -v "$program" >/dev/null 2>&1 && return; done
    return 1
}

missing=
[ -n "${CHROMIUM_PATH:-}" ] || have chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable ||
    missing="$missing chromium-headless-shell"
have javac || missing="$missing default-jdk-headless"
have promtool || missing="$missing prometheus"
have prometheus-alertmanager || missing="$missing prometheus-alertmanager"
have caddy || missing="$missing caddy"
have docker-compose || docker compose version >/dev/null 2>&1 || missing="$missing docker-compose"
have pg_dump || missing="$missing postgresql-client"
if ! docker info >/dev/null 2>&1; then
    [ -n "${GIVE_AMQP_URL:-}" ] || have rabbitmq-server /usr/lib/rabbitmq/bin/rabbitmq-server ||
        missing="$missing rabbitmq-server"
    [ -n "${GIVE_REDIS_URL:-}" ] || have redis-server || missing="$missing redis-server"
    [ -n "${GIVE_DATABASE_URL:-}" ] || have initdb /usr/lib/postgresql/*/bin/initdb /usr/pgsql-*/bin/initdb ||
        missing="$missing postgresql"
fi
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ] && have apt-get; then
    echo "Installing$missing"
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq
    # shellcheck disable=SC2086
    apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=120 $missing >/dev/null && exit
fi
echo "Not installed:$missing. docs/how-to/development.md says how to get them." >&2
