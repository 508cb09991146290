apiVersion: 1
providers:
  - name: give
    folder: GIVE
    type: file
    allowUiUpdates: false
    options:
      path: /etc/grafana/dashboards
