version: 1
name: Text goes from the clipboard into one of two windows
steps:
  - open: { driver: desktop }
  - window: { action: launch, value: "xterm -T Left -e sh -c 'read line; printf \"\\033]2;Got %s\\007\" \"$line\"; exec cat'" }
  - window: { action: launch, value: xterm -T Right -e cat }
  - window: { action: move, window: Right, value: '640,300' }
  - clipboard: { action: write, value: '42', selection: primary }
  - type: { target: window "Left", value: 'the answer ' }
  - press: Shift+Insert
  - expect: window "Left" [focused]
  - press: Enter
  - expect: window "Got the answer 42"
  - window: { action: send_to, window: Right, value: '2' }
  - expect: { target: window "Right", state: hidden }
