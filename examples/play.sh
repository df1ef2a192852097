#!/bin/sh
# Takes a seat and plays it to the end, always with the first legal move. Needs curl and jq.
#
#   sh examples/play.sh ROOM_URL [NAME]
set -eu

link=${1:?Usage: play.sh ROOM_URL [NAME]}
id=${link##*/r/}
room_url="${link%/r/*}/api/v1/rooms/${id%%[/?# ]*}"
token=

# Prints the answer. Every request here is safe to repeat, so curl may try again by itself.
call() {
    path=$1
    shift
    answer=$(curl --silent --show-error --fail-with-body --max-time 40 \
        --retry 20 --retry-connrefused --header "Content-Type: application/json" \
        ${token:+--header "Authorization: Bearer $token"} "$@" "$room_url$path") || {
        printf '%s\n' "$answer" >&2
        return 1
    }
    printf '%s\n' "$answer" | jq --slurp --compact-output last # failed tries come first
}
get() { printf '%s\n' "$1" | jq --raw-output "$2"; }

key=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
body=$(jq --null-input --arg name "${2:-Shell}" '{$name, program: true}')
seated=$(call /seats --header "Idempotency-Key: $key" --data "$body")
token=$(get "$seated" .token)
seat=$(get "$seated" .seat)
room=$(get "$seated" .room)

while [ "$(get "$room" .status)" != finished ]; do
    if [ "$(get "$room" .game.to_move)" = "$seat" ]; then
        legal=$(call /legal-moves)
        move=$(get "$legal" '{turn} + (.options[0] | {pick, bonus: .bonuses[0]} + .placements[0])')
        room=$(call /moves --data "$move")
    else
        room=$(call "?after=$(get "$room" .version)") # waits until the room changes
    fi
done

get "$room" '.game.ranking[] as $id
    | "\(.seats[] | select(.id == $id).name): \(.game.players[] | select(.seat == $id).score.total)"'
