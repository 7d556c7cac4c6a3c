# What to add to Prometheus's own settings. Paths are relative to this file.
rule_files:
  - alerts.yml
  - quotas.yml

scrape_configs:
  # The alerts know the job by this name.
  - job_name: touchline
    scrape_interval: 15s
    scrape_timeout: 15s
    static_configs:
      - targets: ["127.0.0.1:8080"]
    # If touchline serve has a token, put its TOUCHLINE_METRICS_TOKEN into this file:
    # authorization:
    #   credentials_file: /etc/prometheus/touchline-token
