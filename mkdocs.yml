# Zensical builds the manual from this file: run `make manual`.
site_name: give-platform
site_dir: services/console/give_console/manual
use_directory_urls: false
theme:
  name: material
  font: false # The console's pages load nothing from other hosts.
  features: [navigation.tabs, navigation.sections, content.code.copy, search.highlight]
extra: {generator: false}
markdown_extensions: [tables, pymdownx.superfences, pymdownx.highlight, toc: {permalink: true, toc_depth: 3}]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [sdk, libs, schemas, services/console]
          options:
            allow_inspection: false
            docstring_style: null
            preload_modules: [give_schemas, give_core, give_plugins, give_files, give_tasks, give_analysis, give_studies]
            show_if_no_docstring: true
            show_root_heading: true
            show_source: false
            filters: ["!^_"]
nav:
  - Start: README.md
  - Tutorials:
      - tutorials/write-a-system.md
      - tutorials/train-a-model.md
      - tutorials/run-a-study.md
      - tutorials/host-a-challenge.md
      - tutorials/write-a-task.md
      - tutorials/deploy-and-operate.md
  - How-to guides:
      - Systems:
          - how-to/simulation.md
          - how-to/plugging-in.md
          - how-to/llm.md
          - how-to/dialog.md
          - how-to/dialport.md
          - how-to/scenarios.md
          - how-to/tasks.md
      - Studies:
          - how-to/studies.md
          - how-to/designs.md
          - how-to/questionnaires.md
          - how-to/rating.md
          - how-to/judges.md
          - how-to/human-givers.md
          - how-to/seats.md
          - how-to/translations.md
          - how-to/rehearsal.md
          - how-to/recruitment.md
          - how-to/payments.md
          - how-to/prolific.md
          - how-to/console.md
      - Results:
          - how-to/results.md
          - how-to/export.md
          - how-to/own-analysis.md
      - Operation:
          - how-to/deploying.md
          - how-to/running.md
          - how-to/upgrading.md
          - how-to/monitoring.md
          - how-to/accounts.md
          - how-to/development.md
  - Reference:
      - Platform:
          - reference/commands.md
          - reference/settings.md
          - reference/study-file.md
          - reference/python-api.md
          - reference/task-interface.md
          - reference/worker-protocol.md
          - reference/limits.md
          - reference/formats.md
          - reference/challenges.md
      - Tasks:
          - reference/writing-a-system.md
          - reference/worlds.md
          - reference/playing.md
          - reference/baselines.md
          - reference/measures.md
          - reference/training.md
          - reference/cowrite.md
          - reference/entailment.md
          - reference/language.md
  - Explanation:
      - explanation/statistics.md
      - explanation/assignment.md
      - explanation/quality.md
      - explanation/simulated-players.md
      - explanation/architecture.md
      - explanation/security.md
      - explanation/benchmarks.md
      - explanation/faults.md
