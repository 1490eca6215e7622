# WORK is an empty folder, and VAULT_PASSWORD any password.
version: 1
name: KeePassXC makes a database with an entry
steps:
  - open: { command: keepassxc, env: ['HOME=${WORK}', 'XDG_CONFIG_HOME=${WORK}', 'XDG_CACHE_HOME=${WORK}', 'TMPDIR=${WORK}'] }
  - click: Create new database
  - fill: { target: Database Name, value: Team }
  - click: Continue
  - fill: { target: Decryption time in seconds, value: 1 }
  - click: Continue
  - fill: { target: Enter password, value: '${VAULT_PASSWORD}', timeout_ms: 30000 }
  - fill: { target: Confirm password, value: '${VAULT_PASSWORD}' }
  - click: Done
  - fill: { target: File name, value: '${WORK}/team.kdbx', timeout_ms: 30000 }
  - accept: {}
  - click: { target: button "New Entry", timeout_ms: 30000 }
  - fill: { target: Title, value: Build server }
  - fill: { target: Username, value: ada }
  - click: button "OK"
  - expect: row ~"Build server" >> cell "ada"
  - select: { value: Database > Quit }
  - expect: { exit_code: 0, timeout_ms: 30000 }
  - open: { command: keepassxc-cli show team.kdbx "Build server", cwd: '${WORK}', driver: terminal }
  - expect: { text: Enter password }
  - submit: { value: '${VAULT_PASSWORD}' }
  - expect: { text: 'UserName: ada', exit_code: 0, timeout_ms: 30000 }
