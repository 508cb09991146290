# docs/how-to/monitoring.md says what to do about each alert.
groups:
  - name: give
    rules:
      - alert: ServiceDown
        expr: >-
          absent(up{job="matchmaker"})
          or absent(up{job="nlg-gateway"})
          or absent(up{job="world"})
          or absent(up{job="logger"})
          or absent(up{job="console"})
          or max by (job) (up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "No {{ $labels.job }} replica is running."
          runbook: docs/how-to/monitoring.md#servicedown

      - alert: ReplicaDown
        expr: up == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "The {{ $labels.job }} replica at {{ $labels.instance }} does not answer."
          runbook: docs/how-to/monitoring.md#replicadown

      - alert: ServiceNotReady
        expr: min by (service) (give_ready) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "A {{ $labels.service }} replica is not ready."
          runbook: docs/how-to/monitoring.md#servicenotready

      - alert: ShardsWithoutOwner
        expr: (sum(give_shards_owned) or vector(0)) < 64
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: "Some episodes have no world replica to run them."
          runbook: docs/how-to/monitoring.md#shardswithoutowner

      - alert: PlatformFailedGames
        expr: sum(increase(give_episodes_ended_total{outcome="platform_failed"}[10m])) > 0
        labels: { severity: critical }
        annotations:
          summary: "The platform has failed an episode."
          runbook: docs/how-to/monitoring.md#platformfailedgames

      - alert: EpisodesInterrupted
        expr: sum by (kind) (increase(give_outages_total[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "The platform has {{ $labels.kind }} running episodes."
          runbook: docs/how-to/monitoring.md#episodesinterrupted

      - alert: PlatformSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(give_command_seconds_bucket[5m]))) > 0.25
        for: 3m
        labels: { severity: warning }
        annotations:
          summary: "Participants wait over 0.25 s for the results of their actions."
          runbook: docs/how-to/monitoring.md#platformslow

      - alert: EventLoopLagging
        expr: histogram_quantile(0.95, sum by (job, instance, le) (rate(give_event_loop_lag_seconds_bucket[5m]))) > 0.1
        for: 3m
        labels: { severity: warning }
        annotations:
          summary: "The {{ $labels.job }} replica at {{ $labels.instance }} is overloaded."
          runbook: docs/how-to/monitoring.md#eventlooplagging

      - alert: LoggerBehind
        expr: >-
          max(give_logger_backlog) > 20000
          or (max(give_logger_backlog) > 0 unless sum(rate(give_events_stored_total[1m])) > 0)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "Events are not reaching the database in time."
          runbook: docs/how-to/monitoring.md#loggerbehind

      - alert: DeadLetters
        expr: max(give_dead_letters_stored) > 0
        labels: { severity: warning }
        annotations:
          summary: "Log messages could not be read."
          runbook: docs/how-to/monitoring.md#deadletters

      - alert: SummariesFailing
        expr: sum(increase(give_summaries_failed_total[30m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "An episode's log could not be summarised."
          runbook: docs/how-to/monitoring.md#summariesfailing

      - alert: SystemWithoutWorkers
        expr: >-
          max by (study, system) (give_study_systems)
          unless on (system) sum by (system) (give_workers) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.system }} has no worker, and the study {{ $labels.study }} is open."
          runbook: docs/how-to/monitoring.md#systemwithoutworkers

      - alert: SystemFailingGames
        expr: >-
          sum by (system) (increase(give_episodes_ended_total{player="person", outcome="system_failed"}[10m]))
          / sum by (system) (increase(give_episodes_ended_total{player="person"}[10m])) > 0.05
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.system }} has failed over 5% of its recent games with people."
          runbook: docs/how-to/monitoring.md#systemfailinggames

      - alert: SystemSlow
        expr: >-
          histogram_quantile(0.95, sum by (system, le) (rate(give_system_response_seconds_bucket[5m]))) > 5
          and on (system) give_study_systems
        for: 3m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.system }} often takes over 5 s to answer."
          runbook: docs/how-to/monitoring.md#systemslow

      - alert: ParticipantsWaiting
        expr: sum(give_participants_waiting) > 0
        for: 3m
        labels: { severity: warning }
        annotations:
          summary: "People have been waiting for a system for three minutes on end."
          runbook: docs/how-to/monitoring.md#participantswaiting

      - alert: ParticipantsTurnedAway
        expr: sum by (study) (increase(give_exits_total{exit="waited_too_long"}[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "People have left {{ $labels.study }} without a game."
          runbook: docs/how-to/monitoring.md#participantsturnedaway
