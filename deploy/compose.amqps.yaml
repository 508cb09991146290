# Lets teams' workers consume from RabbitMQ over TLS. See docs/how-to/deploying.md.

services:
  rabbitmq:
    networks: [inside, outside]
    ports: ["5671:5671"]
    volumes:
      - ./rabbitmq/amqps.conf:/etc/rabbitmq/conf.d/30-amqps.conf:ro
      - ./tls:/etc/rabbitmq/tls:ro

  console:
    environment:
      GIVE_AMQP_MANAGEMENT_URL: http://rabbitmq:15672
      GIVE_PUBLIC_AMQP_URL: amqps://${GIVE_HOST:?run ./configure.sh}:5671
