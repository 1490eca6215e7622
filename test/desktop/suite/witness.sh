#!/bin/sh
# witness.sh FILE: shows a magenta cell at column 12, row 4, and writes all that its terminal sends to FILE, the mouse included.
draw() { printf '\033[2J\033[4;12H\033[48;2;255;0;255m \033[0m\033[H'; }
trap draw WINCH
stty raw -echo
printf '\033[?1002h\033[?1006h'
draw
cat </dev/tty >"$1" &
while kill -0 $! 2>/dev/null; do wait; done
