global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files:
  - alerts.yml

alerting:
  alertmanagers:
    - static_configs: [{ targets: ["alertmanager:9093"] }]

# Compose's DNS answers a service's name with the address of each of its replicas.
scrape_configs:
  - job_name: matchmaker
    dns_sd_configs:
      - { names: [matchmaker], type: A, port: 8000, refresh_interval: 10s }
  - job_name: nlg-gateway
    dns_sd_configs:
      - { names: [nlg-gateway], type: A, port: 8001, refresh_interval: 10s }
  - job_name: world
    dns_sd_configs:
      - { names: [world], type: A, port: 8002, refresh_interval: 10s }
  - job_name: logger
    dns_sd_configs:
      - { names: [logger], type: A, port: 8003, refresh_interval: 10s }
  - job_name: console
    dns_sd_configs:
      - { names: [console], type: A, port: 8004, refresh_interval: 10s }
