#!/usr/bin/env bash
# Plays a game by following hints. Usage: client.sh [ENGINE]. It needs Bash 4.1 or later.
# The engine ignores Ctrl-C, so a script that traps it keeps its game.
coproc SLIDE { trap '' INT; exec "${1:-slide}"; }
# Bash closes a coprocess's own descriptors when it ends, so keep copies.
{ exec {commands}>&"${SLIDE[1]}" {replies}<&"${SLIDE[0]}"; } 2> /dev/null
trap '' PIPE

# Sends one command, and leaves the last line of its reply in $reply.
# Fails with 1 on `err`, with 2 if that is not one command, and ends the script if the engine is dead.
send() {
    reply=
    if [[ $1 == *[$'\n\r']* || $1 =~ ^[[:space:]]*(#|$) ]]; then
        echo "client.sh: a command is one line, and no comment" >&2
        return 2
    fi
    if printf '%s\n' "$1" 2> /dev/null 1>&"${commands:--}"; then
        while read -r reply <&"$replies"; do
            [[ $reply == [*#]* ]] || { [[ $reply == ok* ]]; return; }
            echo "$reply"
        done
    fi
    echo "client.sh: the engine is dead" >&2
    exit 3
}

# With `source client.sh`, the game is left to the caller.
[[ ${BASH_SOURCE[0]} == "$0" ]] || return 0
send "new 3 42" && send show
while send hint && [[ $reply =~ dir=([a-z]+) ]]; do send "move ${BASH_REMATCH[1]}"; done
send show && send "expect solved=true"
