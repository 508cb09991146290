# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 30s

tests:
  - name: a service is down when it has left DNS or none of its replicas answers
    interval: 1m
    input_series:
      - { series: 'up{job="matchmaker", instance="a"}', values: 1x20 }
      - { series: 'up{job="nlg-gateway", instance="a"}', values: 1x20 }
      - { series: 'up{job="world", instance="a"}', values: 1x4 0x15 }
      - { series: 'up{job="logger", instance="a"}', values: 1x4 stale }
      - { series: 'up{job="console", instance="a"}', values: 1x20 }
      - { series: 'up{job="console", instance="b"}', values: 0x20 }
    alert_rule_test:
      - { eval_time: 2m, alertname: ServiceDown, exp_alerts: [] }
      - eval_time: 10m
        alertname: ServiceDown
        exp_alerts:
          - exp_labels: { severity: critical, job: logger }
            exp_annotations:
              summary: "No logger replica is running."
              runbook: docs/how-to/monitoring.md#servicedown
          - exp_labels: { severity: critical, job: world }
            exp_annotations:
              summary: "No world replica is running."
              runbook: docs/how-to/monitoring.md#servicedown

  - name: ReplicaDown fires
    interval: 1m
    input_series:
      - { series: 'up{job="matchmaker", instance="a"}', values: 1x20 }
      - { series: 'up{job="nlg-gateway", instance="a"}', values: 1x20 }
      - { series: 'up{job="world", instance="a"}', values: 1x20 }
      - { series: 'up{job="logger", instance="a"}', values: 1x20 }
      - { series: 'up{job="console", instance="a"}', values: 1x20 }
      - { series: 'up{job="world", instance="b"}', values: 1x4 0x15 }
    alert_rule_test:
      - { eval_time: 2m, alertname: ReplicaDown, exp_alerts: [] }
      - eval_time: 10m
        alertname: ReplicaDown
        exp_alerts:
          - exp_labels: { severity: warning, job: world, instance: b }
            exp_annotations:
              summary: "The world replica at b does not answer."
              runbook: docs/how-to/monitoring.md#replicadown

  - name: ServiceNotReady fires
    interval: 1m
    input_series:
      - { series: 'give_ready{service="world"}', values: 1x20 }
      - { series: 'give_ready{service="logger"}', values: 1x4 0x15 }
    alert_rule_test:
      - { eval_time: 2m, alertname: ServiceNotReady, exp_alerts: [] }
      - eval_time: 10m
        alertname: ServiceNotReady
        exp_alerts:
          - exp_labels: { severity: critical, service: logger }
            exp_annotations:
              summary: "A logger replica is not ready."
              runbook: docs/how-to/monitoring.md#servicenotready

  - name: ShardsWithoutOwner fires
    interval: 1m
    input_series:
      - { series: 'give_shards_owned{instance="a"}', values: 32x20 }
      - { series: 'give_shards_owned{instance="b"}', values: 32x4 stale }
    alert_rule_test:
      - { eval_time: 2m, alertname: ShardsWithoutOwner, exp_alerts: [] }
      - eval_time: 10m
        alertname: ShardsWithoutOwner
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "Some episodes have no world replica to run them."
              runbook: docs/how-to/monitoring.md#shardswithoutowner

  - name: ShardsWithoutOwner fires with no world replica
    interval: 1m
    input_series:
      - { series: 'give_shards_owned{instance="b"}', values: 64x4 stale }
    alert_rule_test:
      - { eval_time: 2m, alertname: ShardsWithoutOwner, exp_alerts: [] }
      - eval_time: 10m
        alertname: ShardsWithoutOwner
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "Some episodes have no world replica to run them."
              runbook: docs/how-to/monitoring.md#shardswithoutowner

  - name: ShardsWithoutOwner is quiet when all is well
    interval: 1m
    input_series:
      - { series: 'give_shards_owned{instance="a"}', values: 32x20 }
      - { series: 'give_shards_owned{instance="b"}', values: 32x20 }
    alert_rule_test:
      - { eval_time: 10m, alertname: ShardsWithoutOwner, exp_alerts: [] }

  - name: PlatformFailedGames fires
    interval: 1m
    input_series:
      - { series: 'give_episodes_ended_total{player="person", system="a", outcome="won"}', values: 0+5x20 }
      - { series: 'give_episodes_ended_total{player="person", system="a", outcome="platform_failed"}', values: 0x8 1x11 }
    alert_rule_test:
      - { eval_time: 2m, alertname: PlatformFailedGames, exp_alerts: [] }
      - eval_time: 10m
        alertname: PlatformFailedGames
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "The platform has failed an episode."
              runbook: docs/how-to/monitoring.md#platformfailedgames

  - name: PlatformFailedGames is quiet when all is well
    interval: 1m
    input_series:
      - { series: 'give_episodes_ended_total{player="person", system="a", outcome="won"}', values: 0+5x20 }
    alert_rule_test:
      - { eval_time: 10m, alertname: PlatformFailedGames, exp_alerts: [] }

  - name: EpisodesInterrupted fires
    interval: 1m
    input_series:
      - { series: 'give_outages_total{kind="disconnected"}', values: 7x20 }
      - { series: 'give_outages_total{kind="stalled"}', values: 0x8 1x11 }
    alert_rule_test:
      - { eval_time: 2m, alertname: EpisodesInterrupted, exp_alerts: [] }
      - eval_time: 10m
        alertname: EpisodesInterrupted
        exp_alerts:
          - exp_labels: { severity: warning, kind: stalled }
            exp_annotations:
              summary: "The platform has stalled running episodes."
              runbook: docs/how-to/monitoring.md#episodesinterrupted

  - name: PlatformSlow fires
    interval: 1m
    input_series:
      - { series: 'give_command_seconds_bucket{instance="a", le="0.05"}', values: 0+60x20 }
      - { series: 'give_command_seconds_bucket{instance="a", le="10.0"}', values: 0+60x20 }
      - { series: 'give_command_seconds_bucket{instance="a", le="+Inf"}', values: 0+60x20 }
      - { series: 'give_command_seconds_bucket{instance="b", le="0.05"}', values: 0x20 }
      - { series: 'give_command_seconds_bucket{instance="b", le="10.0"}', values: 0+60x20 }
      - { series: 'give_command_seconds_bucket{instance="b", le="+Inf"}', values: 0+60x20 }
    alert_rule_test:
      - { eval_time: 2m, alertname: PlatformSlow, exp_alerts: [] }
      - eval_time: 10m
        alertname: PlatformSlow
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Participants wait over 0.25 s for the results of their actions."
              runbook: docs/how-to/monitoring.md#platformslow

  - name: PlatformSlow is quiet when all is well
    interval: 1m
    input_series:
      - { series: 'give_command_seconds_bucket{instance="a", le="0.05"}', values: 0+60x20 }
      - { series: 'give_command_seconds_bucket{instance="a", le="10.0"}', values: 0+60x20 }
      - { series: 'give_command_seconds_bucket{instance="a", le="+Inf"}', values: 0+60x20 }
    alert_rule_test:
      - { eval_time: 10m, alertname: PlatformSlow, exp_alerts: [] }

  - name: EventLoopLagging fires
    interval: 1m
    input_series:
      - { series: 'give_event_loop_lag_seconds_bucket{job="world", instance="a", le="0.05"}', values: 0+60x20 }
      - { series: 'give_event_loop_lag_seconds_bucket{job="world", instance="a", le="10.0"}', values: 0+60x20 }
      - { series: 'give_event_loop_lag_seconds_bucket{job="world", instance="a", le="+Inf"}', values: 0+60x20 }
      - { series: 'give_event_loop_lag_seconds_bucket{job="world", instance="b", le="0.05"}', values: 0x20 }
      - { series: 'give_event_loop_lag_seconds_bucket{job="world", instance="b", le="10.0"}', values: 0+60x20 }
      - { series: 'give_event_loop_lag_seconds_bucket{job="world", instance="b", le="+Inf"}', values: 0+60x20 }
    alert_rule_test:
      - { eval_time: 2m, alertname: EventLoopLagging, exp_alerts: [] }
      - eval_time: 10m
        alertname: EventLoopLagging
        exp_alerts:
          - exp_labels: { severity: warning, job: world, instance: b }
            exp_annotations:
              summary: "The world replica at b is overloaded."
              runbook: docs/how-to/monitoring.md#eventlooplagging

  - name: LoggerBehind fires
    interval: 1m
    input_series:
      - { series: 'give_logger_backlog{instance="a"}', values: 15000x20 }
      - { series: 'give_logger_backlog{instance="b"}', values: 15000x20 }
      - { series: 'give_events_stored_total', values: 0+900x20 }
      - { series: 'give_logger_backlog{instance="c"}', values: 0x4 30000x15 }
    alert_rule_test:
      - { eval_time: 2m, alertname: LoggerBehind, exp_alerts: [] }
      - eval_time: 10m
        alertname: LoggerBehind
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "Events are not reaching the database in time."
              runbook: docs/how-to/monitoring.md#loggerbehind

  - name: LoggerBehind is quiet when all is well
    interval: 1m
    input_series:
      - { series: 'give_logger_backlog{instance="a"}', values: 15000x20 }
      - { series: 'give_logger_backlog{instance="b"}', values: 15000x20 }
      - { series: 'give_events_stored_total', values: 0+900x20 }
    alert_rule_test:
      - { eval_time: 10m, alertname: LoggerBehind, exp_alerts: [] }

  - name: LoggerBehind fires for a few events that nobody stores
    interval: 1m
    input_series:
      - { series: 'give_logger_backlog', values: 0x4 3x15 }
    alert_rule_test:
      - { eval_time: 2m, alertname: LoggerBehind, exp_alerts: [] }
      - eval_time: 10m
        alertname: LoggerBehind
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "Events are not reaching the database in time."
              runbook: docs/how-to/monitoring.md#loggerbehind

  - name: DeadLetters fires
    interval: 1m
    input_series:
      - { series: 'give_dead_letters_stored{instance="a"}', values: 0x20 }
      - { series: 'give_dead_letters_stored{instance="b"}', values: 0x8 1x11 }
    alert_rule_test:
      - { eval_time: 2m, alertname: DeadLetters, exp_alerts: [] }
      - eval_time: 10m
        alertname: DeadLetters
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Log messages could not be read."
              runbook: docs/how-to/monitoring.md#deadletters

  - name: DeadLetters is quiet when all is well
    interval: 1m
    input_series:
      - { series: 'give_dead_letters_stored{instance="a"}', values: 0x20 }
    alert_rule_test:
      - { eval_time: 10m, alertname: DeadLetters, exp_alerts: [] }

  - name: SummariesFailing fires
    interval: 1m
    input_series:
      - { series: 'give_summaries_failed_total{instance="a"}', values: 3x4 0x15 }
      - { series: 'give_summaries_failed_total{instance="b"}', values: 0x8 1x11 }
    alert_rule_test:
      - { eval_time: 2m, alertname: SummariesFailing, exp_alerts: [] }
      - eval_time: 10m
        alertname: SummariesFailing
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "An episode's log could not be summarised."
              runbook: docs/how-to/monitoring.md#summariesfailing

  - name: SummariesFailing is quiet when all is well
    interval: 1m
    input_series:
      - { series: 'give_summaries_failed_total{instance="a"}', values: 3x4 0x15 }
    alert_rule_test:
      - { eval_time: 10m, alertname: SummariesFailing, exp_alerts: [] }

  - name: SystemWithoutWorkers fires
    interval: 1m
    input_series:
      - { series: 'give_study_systems{study="s", system="a"}', values: 1x20 }
      - { series: 'give_workers{system="a", instance="a"}', values: 0x20 }
      - { series: 'give_workers{system="a", instance="b"}', values: 1x20 }
      - { series: 'give_workers{system="b"}', values: 0x20 }
      - { series: 'give_study_systems{study="s", system="b"}', values: 1x20 }
    alert_rule_test:
      - { eval_time: 30s, alertname: SystemWithoutWorkers, exp_alerts: [] }
      - eval_time: 10m
        alertname: SystemWithoutWorkers
        exp_alerts:
          - exp_labels: { severity: critical, study: s, system: b }
            exp_annotations:
              summary: "b has no worker, and the study s is open."
              runbook: docs/how-to/monitoring.md#systemwithoutworkers

  - name: SystemFailingGames fires
    interval: 1m
    input_series:
      - { series: 'give_episodes_ended_total{player="person", system="a", outcome="system_failed"}', values: 0x8 1x11 }
      - { series: 'give_episodes_ended_total{player="person", system="a", outcome="won"}', values: 0+10x20 }
      - { series: 'give_episodes_ended_total{player="simulated", system="c", outcome="system_failed"}', values: 0+5x20 }
      - { series: 'give_episodes_ended_total{player="person", system="b", outcome="system_failed"}', values: 0x8 1x11 }
      - { series: 'give_episodes_ended_total{player="person", system="b", outcome="won"}', values: 0+1x20 }
    alert_rule_test:
      - { eval_time: 2m, alertname: SystemFailingGames, exp_alerts: [] }
      - eval_time: 10m
        alertname: SystemFailingGames
        exp_alerts:
          - exp_labels: { severity: critical, system: b }
            exp_annotations:
              summary: "b has failed over 5% of its recent games with people."
              runbook: docs/how-to/monitoring.md#systemfailinggames

  - name: SystemSlow fires
    interval: 1m
    input_series:
      - { series: 'give_system_response_seconds_bucket{system="a", le="0.05"}', values: 0+60x20 }
      - { series: 'give_system_response_seconds_bucket{system="a", le="10.0"}', values: 0+60x20 }
      - { series: 'give_system_response_seconds_bucket{system="a", le="+Inf"}', values: 0+60x20 }
      - { series: 'give_system_response_seconds_bucket{system="unused", le="0.05"}', values: 0x20 }
      - { series: 'give_system_response_seconds_bucket{system="unused", le="10.0"}', values: 0+60x20 }
      - { series: 'give_system_response_seconds_bucket{system="unused", le="+Inf"}', values: 0+60x20 }
      - { series: 'give_study_systems{study="s", system="a"}', values: 1x20 }
      - { series: 'give_study_systems{study="s", system="b"}', values: 1x20 }
      - { series: 'give_system_response_seconds_bucket{system="b", le="0.05"}', values: 0x20 }
      - { series: 'give_system_response_seconds_bucket{system="b", le="10.0"}', values: 0+60x20 }
      - { series: 'give_system_response_seconds_bucket{system="b", le="+Inf"}', values: 0+60x20 }
    alert_rule_test:
      - { eval_time: 2m, alertname: SystemSlow, exp_alerts: [] }
      - eval_time: 10m
        alertname: SystemSlow
        exp_alerts:
          - exp_labels: { severity: warning, system: b }
            exp_annotations:
              summary: "b often takes over 5 s to answer."
              runbook: docs/how-to/monitoring.md#systemslow

  - name: ParticipantsWaiting fires
    interval: 1m
    input_series:
      - { series: 'give_participants_waiting{instance="a"}', values: 0x7 9 0 9 0x9 }
      - { series: 'give_participants_waiting{instance="b"}', values: 0x4 2x15 }
    alert_rule_test:
      - { eval_time: 2m, alertname: ParticipantsWaiting, exp_alerts: [] }
      - eval_time: 10m
        alertname: ParticipantsWaiting
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "People have been waiting for a system for three minutes on end."
              runbook: docs/how-to/monitoring.md#participantswaiting

  - name: ParticipantsWaiting is quiet when all is well
    interval: 1m
    input_series:
      - { series: 'give_participants_waiting{instance="a"}', values: 0x7 9 0 9 0x9 }
    alert_rule_test:
      - { eval_time: 10m, alertname: ParticipantsWaiting, exp_alerts: [] }

  - name: ParticipantsTurnedAway fires
    interval: 1m
    input_series:
      - { series: 'give_exits_total{study="s", exit="completed"}', values: 0+5x20 }
      - { series: 'give_exits_total{study="s", exit="waited_too_long"}', values: 0x8 1x11 }
    alert_rule_test:
      - { eval_time: 2m, alertname: ParticipantsTurnedAway, exp_alerts: [] }
      - eval_time: 10m
        alertname: ParticipantsTurnedAway
        exp_alerts:
          - exp_labels: { severity: warning, study: s }
            exp_annotations:
              summary: "People have left s without a game."
              runbook: docs/how-to/monitoring.md#participantsturnedaway
