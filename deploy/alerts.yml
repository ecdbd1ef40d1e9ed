# Every web process serves the same totals, so scrape one address, as the job `proppie`.
groups:
  - name: availability
    rules:
      - alert: PropPieDown
        expr: absent(up{job="proppie"} == 1)
        for: 1m
        labels: {severity: page}
        annotations: {summary: "No web process answers."}
      - alert: PropPieNotReady
        expr: proppie_ready == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "The {{ $labels.check }} check fails."}
      - alert: TurnsFailingFast
        expr: |
          sum(rate(proppie_turns_total{outcome="failed"}[1h]))
            / sum(rate(proppie_turns_total[1h])) > 14.4 * 0.005
          and sum(rate(proppie_turns_total{outcome="failed"}[5m]))
            / sum(rate(proppie_turns_total[5m])) > 14.4 * 0.005
        for: 2m
        labels: {severity: page}
        annotations: {summary: "Broker turns, against 99.5%: a month's allowance would go in two days."}
      - alert: TurnsFailingSlowly
        expr: |
          sum(rate(proppie_turns_total{outcome="failed"}[1d]))
            / sum(rate(proppie_turns_total[1d])) > 0.005
        for: 1h
        labels: {severity: ticket}
        annotations: {summary: "Broker turns, against 99.5%: the last day missed its target."}
      - alert: BrokerFailingFast
        expr: |
          sum(rate(proppie_requests_total{surface="broker",status="5xx"}[1h]))
            / sum(rate(proppie_requests_total{surface="broker"}[1h])) > 14.4 * 0.005
          and sum(rate(proppie_requests_total{surface="broker",status="5xx"}[5m]))
            / sum(rate(proppie_requests_total{surface="broker"}[5m])) > 14.4 * 0.005
        for: 2m
        labels: {severity: page}
        annotations: {summary: "Broker pages, against 99.5%: a month's allowance would go in two days."}
      - alert: BrokerFailingSlowly
        expr: |
          sum(rate(proppie_requests_total{surface="broker",status="5xx"}[1d]))
            / sum(rate(proppie_requests_total{surface="broker"}[1d])) > 0.005
        for: 1h
        labels: {severity: ticket}
        annotations: {summary: "Broker pages, against 99.5%: the last day missed its target."}
      - alert: ApiFailingFast
        expr: |
          sum(rate(proppie_requests_total{surface="api",status="5xx"}[1h]))
            / sum(rate(proppie_requests_total{surface="api"}[1h])) > 14.4 * 0.001
          and sum(rate(proppie_requests_total{surface="api",status="5xx"}[5m]))
            / sum(rate(proppie_requests_total{surface="api"}[5m])) > 14.4 * 0.001
        for: 2m
        labels: {severity: page}
        annotations: {summary: "The API, against 99.9%: a month's allowance would go in two days."}
      - alert: ApiFailingSlowly
        expr: |
          sum(rate(proppie_requests_total{surface="api",status="5xx"}[1d]))
            / sum(rate(proppie_requests_total{surface="api"}[1d])) > 0.001
        for: 1h
        labels: {severity: ticket}
        annotations: {summary: "The API, against 99.9%: the last day missed its target."}

  - name: latency
    rules:
      - alert: SimpleTurnsSlow
        expr: |
          sum(increase(proppie_turn_seconds_bucket{kind="simple",le="3.0"}[30m]))
            / (sum(increase(proppie_turn_seconds_count{kind="simple"}[30m])) >= 20) < 0.95
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Over 5% of simple answers take longer than 3 s."}
      - alert: ComplexTurnsSlow
        expr: |
          sum(increase(proppie_turn_seconds_bucket{kind="complex",le="8.0"}[30m]))
            / (sum(increase(proppie_turn_seconds_count{kind="complex"}[30m])) >= 20) < 0.95
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Over 5% of complex answers take longer than 8 s."}
      - alert: FirstTokenSlow
        expr: |
          sum(increase(proppie_first_token_seconds_bucket{le="3.0"}[30m]))
            / (sum(increase(proppie_first_token_seconds_count[30m])) >= 20) < 0.95
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Over 5% of answers take longer than 3 s to begin."}
      - alert: NarrativesSlow
        expr: |
          sum(increase(proppie_generation_seconds_bucket{task!~"honest_broker|extraction|gr_classification|sentiment|translation|entity_match",le="5.0"}[30m]))
            / (sum(increase(proppie_generation_seconds_count{task!~"honest_broker|extraction|gr_classification|sentiment|translation|entity_match"}[30m])) >= 20) < 0.95
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Over 5% of narratives take longer than 5 s."}
      - alert: VerifierSlow
        expr: |
          sum(increase(proppie_verifier_seconds_bucket{le="0.1"}[30m]))
            / (sum(increase(proppie_verifier_seconds_count[30m])) >= 20) < 0.95
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Over 5% of verifications take longer than 100 ms."}

  - name: cost
    rules:
      - alert: SimpleTurnsCostly
        expr: |
          sum(increase(proppie_turn_rupees_sum{kind="simple"}[6h]))
            / (sum(increase(proppie_turn_rupees_count{kind="simple"}[6h])) >= 20) > 0.5
        labels: {severity: ticket}
        annotations: {summary: "A simple answer costs over ₹0.5 on average."}
      - alert: ComplexTurnsCostly
        expr: |
          sum(increase(proppie_turn_rupees_sum{kind="complex"}[6h]))
            / (sum(increase(proppie_turn_rupees_count{kind="complex"}[6h])) >= 20) > 5
        labels: {severity: ticket}
        annotations: {summary: "A complex answer costs over ₹5 on average."}
      - alert: ApiCallsCostly
        expr: |
          sum(increase(proppie_api_call_rupees_sum[6h]))
            / (sum(increase(proppie_api_call_rupees_count[6h])) >= 20) > 0.05
        labels: {severity: ticket}
        annotations: {summary: "An API call costs over ₹0.05 on average."}

  - name: work
    rules:
      - alert: PromptQueueWaiting
        expr: min_over_time(proppie_queue_length{queue=~"chat|simulation|upkeep"}[5m]) > 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "The {{ $labels.queue }} queue has not emptied. Add a worker."}
      - alert: SlowQueueWaiting
        expr: min_over_time(proppie_queue_length{queue=~"ocr|bulk"}[1h]) > 0
        for: 1h
        labels: {severity: ticket}
        annotations: {summary: "The {{ $labels.queue }} queue has not emptied. Add a worker."}
      - alert: LogNotSealed
        expr: absent(increase(proppie_tasks_total{task="audit.tasks.log_seal",outcome="success"}[10m]) > 0)
        for: 5m
        labels: {severity: page}
        annotations: {summary: "The audit log is not being sealed. Check the scheduler and the upkeep worker."}
      - alert: TasksFailing
        expr: increase(proppie_tasks_total{outcome="failure"}[30m]) > 2
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.task }} keeps failing."}
      - alert: VerifierRejecting
        expr: |
          sum(rate(proppie_sentences_total{verdict="rejected"}[1h]))
            / sum(rate(proppie_sentences_total[1h])) > 0.05
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "The verifier stops over 5% of sentences. See the desk's flags."}
      - alert: ProviderFailing
        expr: |
          sum by (model) (rate(proppie_model_calls_total{outcome="failed"}[10m]))
            / sum by (model) (rate(proppie_model_calls_total[10m])) > 0.25
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: "Over a quarter of calls to {{ $labels.model }} fail."}
