# Goes on with the user's own start-up files, and then keeps no history file, whichever one they name.
if [[ -n $PALPA_ZDOTDIR ]]; then ZDOTDIR=$PALPA_ZDOTDIR; else unset ZDOTDIR; fi
unset PALPA_ZDOTDIR
[[ ! -r ${ZDOTDIR:-$HOME}/.zshenv ]] || source "${ZDOTDIR:-$HOME}/.zshenv"
__palpa_no_history() { unset HISTFILE }
precmd_functions+=(__palpa_no_history)
zshaddhistory_functions+=(__palpa_no_history)
