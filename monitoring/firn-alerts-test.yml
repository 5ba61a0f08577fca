# Run with: promtool test rules monitoring/firn-alerts-test.yml
rule_files: [firn-alerts.yml]
evaluation_interval: 1m

tests:
  - name: an incident fires for an hour, also one from before the first scrape
    interval: 1m
    input_series:
      - {series: 'firn_incidents_total{instance="a", kind="NUMBER_SHARED"}', values: 0x9 1x120}
      - {series: 'firn_incidents_total{instance="late", kind="COUNTER_WENT_BACK"}', values: _x10 1x120}
      - {series: 'firn_incidents_total{instance="late", kind="STORE_COPIED"}', values: _x10 1x120}
      - {series: 'firn_incidents_total{instance="quiet", kind="NUMBER_SHARED"}', values: 0x130}
      - {series: 'firn_incidents_total{instance="a", kind="LEDGER_WENT_BACK"}', values: 0x9 1x120}
      - {series: 'firn_incidents_total{instance="late", kind="LEDGER_WENT_BACK"}', values: _x10 1x120}
    alert_rule_test:
      - {eval_time: 9m, alertname: FirnIdsMayExistTwice, exp_alerts: []}
      - eval_time: 11m
        alertname: FirnIdsMayExistTwice
        exp_alerts:
          - exp_labels: {instance: a, kind: NUMBER_SHARED, severity: critical}
            exp_annotations:
              summary: "a reports NUMBER_SHARED: some ids may exist twice."
              action: &FirnIdsMayExistTwice >-
                Read fromId and toId under "incidents" in the node's /actuator/health/firn, or in its log, and check the rows
                in that range for duplicates. The entry names the counter, or any named generator. A STORE_COPIED with
                no range is the ledger's: make sure that its original is not in use too.
          - exp_labels: {instance: late, kind: COUNTER_WENT_BACK, severity: critical}
            exp_annotations:
              summary: "late reports COUNTER_WENT_BACK: some ids may exist twice."
              action: *FirnIdsMayExistTwice
          - exp_labels: {instance: late, kind: STORE_COPIED, severity: critical}
            exp_annotations:
              summary: "late reports STORE_COPIED: some ids may exist twice."
              action: *FirnIdsMayExistTwice
      - {eval_time: 75m, alertname: FirnIdsMayExistTwice, exp_alerts: []}
      - {eval_time: 9m, alertname: FirnLedgerWentBack, exp_alerts: []}
      - eval_time: 11m
        alertname: FirnLedgerWentBack
        exp_alerts:
          - exp_labels: {instance: a, kind: LEDGER_WENT_BACK, severity: warning}
            exp_annotations:
              summary: "The ledger lost writes that it had confirmed to a."
              action: &FirnLedgerWentBack >-
                The node has mended its record. If there was no restore or failover, find out why the store loses writes.
          - exp_labels: {instance: late, kind: LEDGER_WENT_BACK, severity: warning}
            exp_annotations:
              summary: "The ledger lost writes that it had confirmed to late."
              action: *FirnLedgerWentBack
      - {eval_time: 75m, alertname: FirnLedgerWentBack, exp_alerts: []}

  - name: an incident on a node that has long been scraped
    interval: 1m
    input_series:
      - {series: 'firn_incidents_total{instance="a", kind="NUMBER_SHARED"}', values: 0x129 1x5}
      - {series: 'firn_incidents_total{instance="a", kind="LEDGER_WENT_BACK"}', values: 0x129 1x5}
    alert_rule_test:
      - eval_time: 131m
        alertname: FirnIdsMayExistTwice
        exp_alerts:
          - exp_labels: {instance: a, kind: NUMBER_SHARED, severity: critical}
            exp_annotations:
              summary: "a reports NUMBER_SHARED: some ids may exist twice."
              action: *FirnIdsMayExistTwice
      - eval_time: 131m
        alertname: FirnLedgerWentBack
        exp_alerts:
          - exp_labels: {instance: a, kind: LEDGER_WENT_BACK, severity: warning}
            exp_annotations:
              summary: "The ledger lost writes that it had confirmed to a."
              action: *FirnLedgerWentBack

  - name: refusals
    interval: 1m
    input_series:
      - {series: 'firn_ids_refusals_total{instance="a"}', values: 0x4 3x20}
      - {series: 'firn_generator_ids_refusals_total{instance="a", generator="web"}', values: 0x4 3x20}
    alert_rule_test:
      - {eval_time: 4m, alertname: FirnRefusesIds, exp_alerts: []}
      - eval_time: 6m
        alertname: FirnRefusesIds
        exp_alerts:
          - exp_labels: {instance: a, severity: critical}
            exp_annotations:
              summary: "a refused calls for ids."
              action: &FirnRefusesIds >-
                Read the clock and node states in the node's /actuator/health/firn. Correct a clock that is BEHIND or
                CONTRADICTED, and bring the ledger back for a node that is EXPIRED. No restart is needed.
          - exp_labels: {instance: a, generator: web, severity: critical}
            exp_annotations:
              summary: "a refused calls for ids of generator web."
              action: *FirnRefusesIds
      - {eval_time: 12m, alertname: FirnRefusesIds, exp_alerts: []}

  - name: the ledger is gone until a runway of 30 minutes has ended
    interval: 1m
    input_series:
      - {series: 'firn_renewal_failures_total{instance="a"}', values: 0+6x40}
      - {series: 'firn_generator_renewal_failures_total{instance="a", generator="web"}', values: 0+6x40}
      - {series: 'firn_runway_left_seconds{instance="a"}', values: 1800-60x30 0x10}
      - {series: 'firn_generator_runway_left_seconds{instance="a", generator="web"}', values: 1800-60x30 0x10}
    alert_rule_test:
      - {eval_time: 3m, alertname: FirnCannotRenew, exp_alerts: []}
      - eval_time: 6m
        alertname: FirnCannotRenew
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: "a cannot renew its grant."
              action: &FirnCannotRenew >-
                Bring the ledger back; the warning in /actuator/health/firn has the cause. Do not restart or deploy nodes
                meanwhile, since they cannot start without it.
          - exp_labels: {instance: a, generator: web, severity: warning}
            exp_annotations:
              summary: "a cannot renew its grant for generator web."
              action: *FirnCannotRenew
      - {eval_time: 15m, alertname: FirnRunwayEnding, exp_alerts: []}
      - eval_time: 20m
        alertname: FirnRunwayEnding
        exp_alerts:
          - exp_labels: {instance: a, severity: critical}
            exp_annotations:
              summary: "a stops issuing ids in 10m 0s."
              action: &FirnRunwayEnding >-
                Bring the ledger back before then. A restart does not help, since a node cannot start without it.
          - exp_labels: {instance: a, generator: web, severity: critical}
            exp_annotations:
              summary: "a stops issuing ids of generator web in 10m 0s."
              action: *FirnRunwayEnding
      - {eval_time: 29m, alertname: FirnHasNoGrant, exp_alerts: []}
      - {eval_time: 32m, alertname: FirnRunwayEnding, exp_alerts: []}
      - eval_time: 32m
        alertname: FirnHasNoGrant
        exp_alerts:
          - exp_labels: {instance: a, severity: critical}
            exp_annotations:
              summary: "a cannot issue ids."
              action: &FirnHasNoGrant >-
                Bring the ledger back, and the node renews by itself. If its state in /actuator/health/firn is LOST and its
                number is fixed, stop the other holder of that number.
          - exp_labels: {instance: a, generator: web, severity: critical}
            exp_annotations:
              summary: "a cannot issue ids of generator web."
              action: *FirnHasNoGrant

  - name: one failure is no alert, even on a short runway or a plain counter
    interval: 1m
    input_series:
      - {series: 'firn_renewal_failures_total{instance="a"}', values: 0x4 1x20}
      - {series: 'firn_generator_renewal_failures_total{instance="a", generator="web"}', values: 0x4 1x20}
      - {series: 'firn_runway_left_seconds{instance="a"}', values: 25x25}
      - {series: 'firn_generator_runway_left_seconds{instance="a", generator="web"}', values: 25x25}
      - {series: 'firn_block_failures_total{instance="a", counter="orders"}', values: 0x4 1x20}
      - {series: 'firn_block_remaining{instance="a", counter="orders"}', values: 0x25}
    alert_rule_test:
      - {eval_time: 7m, alertname: FirnCannotRenew, exp_alerts: []}
      - {eval_time: 10m, alertname: FirnCannotRenew, exp_alerts: []}
      - {eval_time: 7m, alertname: FirnRunwayEnding, exp_alerts: []}
      - {eval_time: 10m, alertname: FirnRunwayEnding, exp_alerts: []}
      - {eval_time: 7m, alertname: FirnCounterCannotFetch, exp_alerts: []}
      - {eval_time: 10m, alertname: FirnCounterCannotFetch, exp_alerts: []}
      - {eval_time: 7m, alertname: FirnCounterExhausted, exp_alerts: []}
      - {eval_time: 10m, alertname: FirnCounterExhausted, exp_alerts: []}

  - name: free numbers
    interval: 1m
    input_series:
      - {series: 'firn_numbers_free{instance="a"}', values: 4x19 3x20}
      - {series: 'firn_generator_numbers_free{instance="a", generator="web"}', values: 4x19 3x20}
    alert_rule_test:
      - {eval_time: 19m, alertname: FirnFewFreeNumbers, exp_alerts: []}
      - {eval_time: 30m, alertname: FirnFewFreeNumbers, exp_alerts: []}
      - eval_time: 36m
        alertname: FirnFewFreeNumbers
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: "a sees 3 free node numbers."
              action: &FirnFewFreeNumbers >-
                Stop any crash loop. Then look at the fleet in /actuator/firn, and free the SILENT numbers of processes that
                you know are gone. If all are alive, widen the zone.
          - exp_labels: {instance: a, generator: web, severity: warning}
            exp_annotations:
              summary: "a sees 3 free node numbers for generator web."
              action: *FirnFewFreeNumbers

  - name: clock steps
    interval: 1m
    input_series:
      - {series: 'firn_clock_steps_total{instance="a"}', values: 0+1x30}
    alert_rule_test:
      - {eval_time: 5m, alertname: FirnClockKeepsStepping, exp_alerts: []}
      - eval_time: 15m
        alertname: FirnClockKeepsStepping
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: "The clock of a stepped more than ten times in an hour."
              action: &FirnClockKeepsStepping >-
                Have the time service slew the clock, and check that only one service sets it.

  - name: a counter drains and runs out
    interval: 1m
    input_series:
      - {series: 'firn_block_failures_total{instance="a", counter="orders"}', values: 0+6x30}
      - {series: 'firn_block_remaining{instance="a", counter="orders"}', values: 1000-100x10 0x20}
    alert_rule_test:
      - eval_time: 6m
        alertname: FirnCounterCannotFetch
        exp_alerts:
          - exp_labels: {instance: a, counter: orders, severity: warning}
            exp_annotations:
              summary: "Counter orders on a cannot use its database."
              action: &FirnCounterCannotFetch >-
                Bring that database back before the numbers in memory run out. The warning in /actuator/health/firn has the
                cause.
      - {eval_time: 9m, alertname: FirnCounterExhausted, exp_alerts: []}
      - eval_time: 15m
        alertname: FirnCounterExhausted
        exp_alerts:
          - exp_labels: {instance: a, counter: orders, severity: critical}
            exp_annotations:
              summary: "Counter orders on a has no numbers left, and its callers fail."
              action: &FirnCounterExhausted >-
                Bring its database back. If the warning in /actuator/health/firn says that the counter went back, raise its
                start as that says. A larger size outlasts a longer outage.
