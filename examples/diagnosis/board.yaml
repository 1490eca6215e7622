# Needs a host named board in the config: see docs/diagnosis.md.
version: 1
name: The board has no deadlock
host_logs: [board]
steps:
  - diagnose: { host: board, limit: 10 }
  - expect: { host: board, event: deadlock, not: true }
