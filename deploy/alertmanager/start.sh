#!/bin/sh
# Start Alertmanager, which reads no variables, with a configuration made from GIVE_ALERTS.
# That is a webhook's address, or mailto:ADDRESS beside GIVE_SMTP_URL and GIVE_MAIL_FROM.
set -eu

fail() {
    echo "alertmanager: $1" >&2
    exit 1
}

quoted() {
    printf "'%s'" "$(printf %s "$1" | sed "s/'/''/g")"
}

decoded() {
    env printf %b "$(printf %s "$1" | sed 's/\\/\\\\/g; s/%\([0-9A-Fa-f][0-9A-Fa-f]\)/\\x\1/g')"
}

mail() {
    [ -n "${GIVE_SMTP_URL:-}" ] && [ -n "${GIVE_MAIL_FROM:-}" ] ||
        fail "mailto: needs GIVE_SMTP_URL and GIVE_MAIL_FROM"
    server=${GIVE_SMTP_URL#*://} login='' tls=false
    case $server in *@*) login=${server%@*} ;; esac
    server=${server##*@}
    server=${server%/}
    case $GIVE_SMTP_URL in
    smtps://*) port=465 ;;
    smtp+starttls://*) port=587 tls=true ;;
    *) port=25 ;;
    esac
    case $server in *:*) ;; *) server=$server:$port ;; esac
    # Alertmanager begins with TLS on this port alone.
    case $port/$server in 465/*:465) ;; 465/*) fail "alerts by smtps:// need port 465" ;; esac
    echo "    email_configs:"
    echo "      - to: $(quoted "${GIVE_ALERTS#mailto:}")"
    echo "        from: $(quoted "$GIVE_MAIL_FROM")"
    echo "        smarthost: $(quoted "$server")"
    echo "        require_tls: $tls"
    echo "        send_resolved: true"
    [ -z "$login" ] || printf '        auth_username: %s\n        auth_password: %s\n' \
        "$(quoted "$(decoded "${login%%:*}")")" "$(quoted "$(decoded "${login#*:}")")"
}

umask 077
config=$(mktemp)
{
    echo "route: {receiver: operator, group_by: [alertname], group_wait: 10s}"
    echo "receivers:"
    echo "  - name: operator"
    case ${GIVE_ALERTS:-} in
    "") echo "alertmanager: alerts reach nobody until you set GIVE_ALERTS" >&2 ;;
    http://* | https://*) echo "    webhook_configs: [{url: $(quoted "$GIVE_ALERTS")}]" ;;
    mailto:*) mail ;;
    *) fail "GIVE_ALERTS must begin with https://, http:// or mailto:" ;;
    esac
} >"$config"
exec alertmanager --config.file="$config" "$@"
