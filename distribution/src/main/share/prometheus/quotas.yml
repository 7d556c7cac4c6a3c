# Your quotas, a rule for each: so many calls of a counter in a day or a month, in the run's zone.
groups:
  - name: touchline-quotas
    rules:
      - record: touchline:quota
        expr: 1000000
        labels: { counter: example, period: month }
      - record: touchline:quota
        expr: 50000
        labels: { counter: example, period: day }
