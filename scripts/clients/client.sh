#!/usr/bin/env bash
# Plays a game by following hints. Usage: client.sh [ENGINE]. It needs Bash 4 or later.
coproc SLIDE { "${1:-slide}"; }

# Sends one command, leaves the last line of its reply in $reply, and fails on `err`.
send() {
    printf '%s\n' "$1" >&"${SLIDE[1]}"
    while read -r reply <&"${SLIDE[0]}" && [[ $reply == [*#]* ]]; do echo "$reply"; done
    [[ $reply == ok* ]]
}

send "new 3 42" && send show
while send hint && [[ $reply =~ dir=([a-z]+) ]]; do send "move ${BASH_REMATCH[1]}"; done
send show && send "expect solved=true"
