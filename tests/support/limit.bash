# within SECONDS COMMAND...: runs a command or a function in a process group of its own, and ends
# the whole group when the time is up or the caller is interrupted.
within() (
    set -m
    "${@:2}" &
    job=$!
    (
        sleep "$1"
        echo "# passed the time limit of $1 s" >&2
        kill -TERM -- -$job
        sleep 2
        kill -KILL -- -$job
    ) &
    timer=$!
    set +m
    trap 'kill -TERM -- -$job -$timer 2>/dev/null' EXIT
    trap 'exit 130' INT TERM HUP
    wait $job
)
