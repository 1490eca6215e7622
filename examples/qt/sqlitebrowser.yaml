# WORK is an empty folder.
version: 1
name: DB Browser for SQLite changes a cell deep in a large table
steps:
  - open:
      driver: terminal
      cwd: ${WORK}
      command: sqlite3 stock.db "create table parts as select value as id, 'part ' || value as name, 0 as qty from generate_series(1, 100000)"
  - expect: { exit_code: 0, timeout_ms: 20000 }
  - open: { command: sqlitebrowser stock.db, cwd: '${WORK}', as: browser, env: ['HOME=${WORK}', 'XDG_CONFIG_HOME=${WORK}'] }
  - expect: treeitem ~"parts"
  - select: tab "Browse Data"
  - expect: { text: of 100000, timeout_ms: 20000 }
  # The program reads rows only around those in view.
  - fill: { target: 'id=dataTable >> scrollbar "Vertical"', value: 87650 }
  - fill: { target: 'row ~"part 87654" >> cell [column="qty"]', value: 777, timeout_ms: 20000 }
  - click: Write Changes
  - expect: { target: button "Write Changes", state: disabled }
  - open: { command: 'sqlite3 stock.db "select * from parts where qty > 0"', cwd: '${WORK}', driver: terminal }
  - expect: { text: 87654|part 87654|777, exit_code: 0 }
