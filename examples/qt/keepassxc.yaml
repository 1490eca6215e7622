# WORK is an empty folder, and VAULT_PASSWORD any password.
version: 1
name: KeePassXC makes a database with an entry
steps:
  - open: { command: keepassxc, env: ['HOME=${WORK}', 'XDG_CONFIG_HOME=${WORK}', 'XDG_CACHE_HOME=${WORK}', 'TMPDIR=${WORK}'] }
  # A change made while the program saves in the background can be lost, and a scenario is quick enough for that.
  - select: { value: Tools > Settings }
  - uncheck: Automatically save after every change
  - click: button "OK"
  - click: Create new database
  - fill: { target: Database Name, value: Team }
  - click: Continue
  - fill: { target: Decryption time in seconds, value: 1 }
  - click: Continue
  - fill: { target: Enter password, value: '${VAULT_PASSWORD}', timeout_ms: 30000 }
  - fill: { target: Confirm password, value: '${VAULT_PASSWORD}' }
  - click: Done
  - click: { target: button "New Entry", timeout_ms: 30000 }
  - fill: { target: Title, value: Build server }
  - fill: { target: Username, value: ada }
  - click: button "OK"
  - expect: row ~"Build server" >> cell "ada"
  - click: button "Save Database"
  - fill: { target: File name, value: '${WORK}/team.kdbx', timeout_ms: 30000 }
  - accept: {}
  - open:
      driver: terminal
      cwd: ${WORK}
      command: sh -c 'until printenv VAULT_PASSWORD | keepassxc-cli show -q team.kdbx "Build server"; do sleep 0.2; done'
  - expect: { text: 'UserName: ada', exit_code: 0, timeout_ms: 30000 }
