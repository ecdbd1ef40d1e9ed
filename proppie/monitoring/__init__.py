"""What an operator watches: health checks, logs, trace ids and Prometheus metrics."""
