version: 1
name: A search in less finds a line far down
steps:
  - open: { command: sh -c "seq -f 'line %g' 5000 | less", env: LESSHISTFILE=- }
  - expect: line 23
  - expect: { text: line 4321, not: true }
  - submit: /line 4321
  - expect: line 4340
  - press: q
  - expect: { exit_code: 0 }
