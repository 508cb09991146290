#!/bin/sh
# Write .env beside this file, with new secrets. An existing one is never changed.
set -eu

fail() {
    echo "configure.sh: $1" >&2
    exit 1
}

secret() {
    od -An -N24 -tx1 /dev/urandom | tr -d ' \n'
}

[ $# -eq 1 ] || fail "give the platform's address, such as https://give.example.org or https://example.org/give"
url=${1%/}
label='[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?'
printf %s "$url" | tr '\n' ' ' | grep -Eq "^https://$label(/$label)*\$" ||
    fail "'$1' is not like https://give.example.org or https://example.org/give (HTTPS, and no port)"
host=${url#https://}
host=${host%%/*}

file=$(dirname "$0")/.env
[ ! -e "$file" ] || fail "$file exists, and the servers may already use its passwords. Edit it instead."

umask 077
set -o noclobber
cat >"$file" <<END
# Keep this file private, and keep a copy apart from the backups. docs/how-to/deploying.md explains it.
COMPOSE_PROJECT_NAME=give

GIVE_HOST=$host
GIVE_SITE=https://$host
GIVE_PATH=${url#"https://$host"}

# Where alerts go: a webhook's address, or mailto:ADDRESS.
GIVE_ALERTS=

POSTGRES_PASSWORD=$(secret)
RABBITMQ_PASSWORD=$(secret)
REDIS_PASSWORD=$(secret)
GIVE_SECRET_KEY=$(secret)$(secret)
GRAFANA_PASSWORD=$(secret)
GRAFANA_SECRET_KEY=$(secret)
STEPWISE_TOKEN=give_$(secret)
LANDMARK_TOKEN=give_$(secret)
END
keys=$(dirname "$0")/llm.env
[ -e "$keys" ] || echo "# Keys for language models, which only the gateway gets. See docs/how-to/llm.md." >"$keys"
echo "Wrote $file for $url"
