# Prometheus alert rules for Firn. docs/operations.md explains them.
# Series named firn_generator_* are those of named generators, and have the label "generator".
groups:
  - name: firn-incidents
    rules:
      # The second half catches an incident from before the node's first scrape, which is no increase.
      - alert: FirnIdsMayExistTwice
        expr: |
          increase(firn_incidents_total{kind!="LEDGER_WENT_BACK"}[1h]) > 0
            or (firn_incidents_total{kind!="LEDGER_WENT_BACK"} > 0 unless last_over_time(firn_incidents_total[1h] offset 1h))
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} reports {{ $labels.kind }}: some ids may exist twice."
          action: >-
            Read fromId and toId under "incidents" in the node's /actuator/health/firn, or in its log, and check the rows
            in that range for duplicates. The entry names the counter, or any named generator. A STORE_COPIED with
            no range is the ledger's: make sure that its original is not in use too.

      - alert: FirnLedgerWentBack
        expr: |
          increase(firn_incidents_total{kind="LEDGER_WENT_BACK"}[1h]) > 0
            or (firn_incidents_total{kind="LEDGER_WENT_BACK"} > 0 unless last_over_time(firn_incidents_total[1h] offset 1h))
        labels:
          severity: warning
        annotations:
          summary: "The ledger lost writes that it had confirmed to {{ $labels.instance }}."
          action: >-
            The node has mended its record. If there was no restore or failover, find out why the store loses writes.

  - name: firn-generators
    rules:
      - alert: FirnRefusesIds
        expr: increase(firn_ids_refusals_total[5m]) > 0 or increase(firn_generator_ids_refusals_total[5m]) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} refused calls for ids{{ with $labels.generator }} of generator {{ . }}{{ end }}."
          action: >-
            Read the clock and node states in the node's /actuator/health/firn. Correct a clock that is BEHIND or
            CONTRADICTED, and bring the ledger back for a node that is EXPIRED. No restart is needed.

      - alert: FirnHasNoGrant
        expr: firn_runway_left_seconds == 0 or firn_generator_runway_left_seconds == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot issue ids{{ with $labels.generator }} of generator {{ . }}{{ end }}."
          action: >-
            Bring the ledger back, and the node renews by itself. If its state in /actuator/health/firn is LOST and its
            number is fixed, stop the other holder of that number.

      # "for" is longer than the window, so that a single failure stays quiet.
      - alert: FirnCannotRenew
        expr: increase(firn_renewal_failures_total[3m]) > 0 or increase(firn_generator_renewal_failures_total[3m]) > 0
        for: 4m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} cannot renew its grant{{ with $labels.generator }} for generator {{ . }}{{ end }}."
          action: >-
            Bring the ledger back; the warning in /actuator/health/firn has the cause. Do not restart or deploy nodes
            meanwhile, since they cannot start without it.

      - alert: FirnRunwayEnding
        expr: |
          (firn_runway_left_seconds > 0 < 900 and increase(firn_renewal_failures_total[3m]) > 0)
            or (firn_generator_runway_left_seconds > 0 < 900 and increase(firn_generator_renewal_failures_total[3m]) > 0)
        for: 4m
        labels:
          severity: critical
        annotations:
          summary: >-
            {{ $labels.instance }} stops issuing ids{{ with $labels.generator }} of generator {{ . }}{{ end }} in
            {{ $value | humanizeDuration }}.
          action: Bring the ledger back before then. A restart does not help, since a node cannot start without it.

      - alert: FirnFewFreeNumbers
        expr: firn_numbers_free < 4 or firn_generator_numbers_free < 4
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: >-
            {{ $labels.instance }} sees {{ $value }} free node numbers{{ with $labels.generator }} for generator {{ . }}{{ end }}.
          action: >-
            Stop any crash loop. Then look at the fleet in /actuator/firn, and free the SILENT numbers of processes that
            you know are gone. If all are alive, widen the zone.

      # All generators of a node read one clock, so the unnamed one speaks for them.
      - alert: FirnClockKeepsStepping
        expr: increase(firn_clock_steps_total[1h]) > 10
        labels:
          severity: warning
        annotations:
          summary: "The clock of {{ $labels.instance }} stepped more than ten times in an hour."
          action: Have the time service slew the clock, and check that only one service sets it.

  - name: firn-counters
    rules:
      - alert: FirnCounterCannotFetch
        expr: increase(firn_block_failures_total[3m]) > 0
        for: 4m
        labels:
          severity: warning
        annotations:
          summary: "Counter {{ $labels.counter }} on {{ $labels.instance }} cannot use its database."
          action: >-
            Bring that database back before the numbers in memory run out. The warning in /actuator/health/firn has the cause.

      - alert: FirnCounterExhausted
        expr: firn_block_remaining == 0 and increase(firn_block_failures_total[3m]) > 0
        for: 4m
        labels:
          severity: critical
        annotations:
          summary: "Counter {{ $labels.counter }} on {{ $labels.instance }} has no numbers left, and its callers fail."
          action: >-
            Bring its database back. If the warning in /actuator/health/firn says that the counter went back, raise its
            start as that says. A larger size outlasts a longer outage.
