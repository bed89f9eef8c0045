#!/usr/bin/env bash
# Runs one job on a Slurm cluster.
#
# All that the parts share is in the farm folder, OUT.h5.farm. Slurm runs this same script as the
# batch jobs, with --as-coordinator or --as-worker and that folder.
set -euo pipefail

readonly FORMAT=1 JOB_ID=1
readonly WARNING_SECONDS=60 IDLE_SECONDS=300 QUEUE_CHECK_SECONDS=30 TRIES=5

# A profile's defaults would hide our jobs from us, or make Slurm's commands wait or ask.
unset "${!SQUEUE_@}" "${!SCANCEL_@}" SBATCH_WAIT SBATCH_ARRAY_INX

usage() {
    cat <<'END'
Usage: playfarm-slurm JOB [OPTION...] [SBATCH-OPTION...]

Run a job on a Slurm cluster, and write its result.
It makes keys, and starts a coordinator and an array of workers. Options that are not listed here
go to sbatch, and describe one worker. The result's folder must be shared with the nodes.

Options:
  -o, --output FILE           The result (default: the job's name with .h5)
      --workers N[%M]         The size of the array (default: 4), and how many run at once
      --detach                Make the coordinator a batch job too, and return at once
      --resume                Go on with the unfinished result that is given in place of JOB
      --coordinator-sbatch OPTION
                              An sbatch option for a detached coordinator alone; may be repeated
      --set PATH=VALUE        Set a parameter
      --sweep PATH=VALUES     Add or replace an axis: A,B,C or FROM:TO:STEP
      --runs N                Runs in each cell
      --seed N                The seed
      --over FILE             Lay this file's keys, parameters and axes over the job
      --max-failures N|N%     How many of a simulator's runs may fail; also with --resume
      --build DIR             Send this folder, with its simulators.yaml, to the workers
      --simulator NAME=COMMAND
                              A program that the nodes have, as the model NAME
      --config FILE           A file that lists simulators, in a folder that the nodes share
      --simulator-timeout SECONDS
                              How long a run, or an answer, may take (default: 60)
      --cache FOLDER          For builds and files on a node (default: ~/.cache/playfarm)
      --cache-size SIZE       Beyond this, it drops what was used longest ago (default: 20G)
      --tag TAG               A tag of the workers, for a job that needs it
      --listen ADDRESS        Where the coordinator listens (default: tcp://*:*)
      --advertise HOST        The host that workers are told (default: the coordinator's name)
      --spot-check FRACTION   Repeat this share of tasks on a second worker
      --task-runs N           The most runs in one task (default: by measured time)
  -h, --help                  Show this help

Example:
  playfarm-slurm job.yaml -o result.h5 --detach --workers 100 --cpus-per-task 8 --time 4:00:00
END
}

say() { echo "$*" >&2; }
fail() { say "$*" && exit 1; }
refuse() { say "$*" && exit 2; }

# --- The farm folder

save_settings() {
    {
        echo "format=$FORMAT"
        declare -p playfarm output name detach workers at_once worker_options server_options |
            sed 's/^declare /declare -g /'
    } >"$farm/settings"
    printf 'export %s=%q\n' PLAYFARM_CONNECT "@$farm/address" PLAYFARM_KEY "$farm/keys/client.key" \
        PLAYFARM_COORDINATOR_KEY "$farm/keys/coordinator.pub" >"$farm/env"
    cp "$0" "$farm/script"
}

# What the workers play stays as it was given, also when the job is resumed.
save_game() {
    start_folder=$PWD
    declare -p start_folder build game_options | sed 's/^declare /declare -g /' >"$farm/game"
}

load_game() {
    start_folder=$PWD build='' game_options=()
    # shellcheck source=/dev/null
    [[ ! -e $farm/game ]] || source "$farm/game"
}

load_settings() {
    [[ -O $farm/settings ]] || refuse "$farm holds no unfinished job of yours"
    local format
    load_game
    at_once=''
    # shellcheck source=/dev/null
    source "$farm/settings"
    [[ $format == "$FORMAT" ]] || refuse "$farm is in format $format; upgrade playfarm"
}

clear_all_but_logs() {
    rm -rf "$farm"/{state,keys,address,settings,game,env,script}
    rmdir --ignore-fail-on-non-empty "$farm/logs" "$farm"
}

# --- Slurm

# Slurm reads % in a log's name as a pattern.
submit_batch() {
    local role=$1 log=$2
    shift 2
    sbatch --parsable "$@" --job-name "$name" --nodes 1 --ntasks 1 --requeue --open-mode append \
        --signal "B:USR1@$WARNING_SECONDS" --output "${farm//%/%%}/logs/$log.log" \
        "$farm/script" "--as-$role" "$farm"
}

# A busy Slurm times out, and what it then prints, or does not, says nothing about the queue.
persist() {
    local try
    for ((try = 1; try < TRIES; try++)); do
        "$@" && return
        sleep "$try"
    done
    "$@"
}

in_queue() {
    local answer
    answer=$(squeue --noheader --all --array --user "$UID" --name "$name" --format "$1") || return
    printf '%s' "${answer:+$answer$'\n'}"
}

queued_workers() { in_queue '%K %F' | sed '/^N\/A/d'; }

# An sbatch that timed out may have queued its job, so it is repeated only after a look.
submit_missing_workers() {
    local present missing
    present=$(queued_workers | cut -d ' ' -f 1) || return
    [[ -z $present || -z $at_once ]] || return 0 # A second array would have a limit of its own.
    missing=$(seq "$workers" | { grep -vxFf <(echo "$present") || true; } | paste -sd ,)
    [[ -n $present ]] || missing=1-$workers
    [[ -z $missing ]] ||
        submit_batch worker worker-%a "${worker_options[@]}" --array "$missing$at_once" >/dev/null
}

submit_coordinator() {
    local queued
    queued=$(in_queue '%K %i' | sed -n 's|^N/A ||p') || return
    if [[ -n $queued ]]; then
        echo "$queued"
    else
        submit_batch coordinator progress "${coordinator_options[@]}"
    fi
}

scancel_workers() {
    queued_workers | cut -d ' ' -f 2 | sort -u | xargs --no-run-if-empty scancel --quiet
}

cancel_workers() {
    persist scancel_workers ||
        say "Slurm does not answer; idle workers leave by themselves, or: scancel --name $name"
}

# Slurm then ends this job with SIGTERM, and starts it again later.
requeue_before_time_limit() {
    trap 'say "the time limit is near; requeueing"
        persist scontrol requeue "$SLURM_JOB_ID" || true' USR1
}

# Like wait, but a trap does not cut it short.
await() {
    while kill -0 "$1" 2>/dev/null; do wait "$1" || true; done
    wait "$1"
}

# --- The coordinator

as_client() {
    exec "$playfarm" "$@" --connect "@$farm/address" --key "$farm/keys/client.key" \
        --coordinator-key "$farm/keys/coordinator.pub" --patience 60
}

start_coordinator() {
    local before builders=()
    [[ -z $build ]] || builders=(--allow-builds "$farm/keys/client.pub")
    before=$(stat --format '%i %y' "$farm/address" 2>&1) || true
    "$playfarm" coordinator --state "$farm/state" --address-file "$farm/address" \
        --key "$farm/keys/coordinator.key" --allow-workers "$farm/keys/worker.pub" \
        --allow-clients "$farm/keys/client.pub" "${builders[@]}" "$@" \
        2>>"$farm/logs/coordinator.log" &
    coordinator=$!
    while [[ $(stat --format '%i %y' "$farm/address" 2>&1) == "$before" ]]; do
        check_coordinator
        sleep 0.05
    done
}

check_coordinator() {
    kill -0 "$coordinator" 2>/dev/null || fail "$(tail -n 1 "$farm/logs/coordinator.log")"
}

stop_children() {
    local children
    mapfile -t children < <(jobs -p)
    kill "${children[@]}" 2>/dev/null || true
    wait
}

# Waits for the job, unless nothing is left that could finish it.
watch_job() {
    local waiter left is_filled=false checked=$SECONDS
    as_client wait "$JOB_ID" &
    waiter=$!
    while kill -0 "$waiter" 2>/dev/null; do
        check_coordinator
        if ((SECONDS - checked >= QUEUE_CHECK_SECONDS)); then
            checked=$SECONDS
            if ! $is_filled; then # Some may have been on their way out at the start.
                if submit_missing_workers; then is_filled=true; fi
            elif left=$(queued_workers) && [[ -z $left ]]; then
                say "every worker has ended; see $farm/logs, then: $(resume_command)"
                return 1
            fi
        fi
        sleep 0.2 || true
    done
    wait "$waiter"
}

resume_command() { printf 'playfarm-slurm %q --resume' "$output"; }

coordinate() {
    local status=0
    start_coordinator --listen 'tcp://*:*' "${server_options[@]}"
    persist submit_missing_workers || fail "no workers were queued; to go on: $(resume_command)"
    watch_job || status=$?
    cancel_workers
    ((status == 0)) || exit "$status"
    as_client fetch "$JOB_ID" --output "$output" &
    await $!
    stop_children
    trap stop_children EXIT
    clear_all_but_logs
    echo "$output"
}

# --- The batch jobs

as_coordinator() {
    requeue_before_time_limit
    trap 'exit 143' TERM
    coordinate
}

# A worker must not hold the very place that a requeued coordinator is waiting for.
as_worker() {
    local states
    if $detach && states=$(in_queue '%K %T') && [[ $states != *'N/A RUNNING'* ]]; then
        say "the coordinator is not running; it will queue this worker again when it is"
        return
    fi
    requeue_before_time_limit
    cd "$start_folder"
    "$playfarm" worker --connect "@$farm/address" --key "$farm/keys/worker.key" \
        --coordinator-key "$farm/keys/coordinator.pub" --threads "$SLURM_CPUS_ON_NODE" \
        --name "$SLURMD_NODENAME/$SLURM_ARRAY_TASK_ID" --idle-exit "$IDLE_SECONDS" \
        "${game_options[@]}" ${build:+--accept-builds} &
    await $!
}

# --- The command

take_option() {
    case $1 in
    -o | --output) output=$2 ;;
    --workers) workers=$2 ;;
    -J | --job-name) name=$2 ;;
    --coordinator-sbatch) coordinator_options+=("$2") ;;
    --set | --sweep | --runs | --seed | --over) job_options+=("$1" "$2") ;;
    --max-failures) allowance=("$1" "$2") ;;
    --build) build=$2 job_options+=("$1" "$2") ;;
    --simulator | --config | --simulator-timeout)
        job_options+=("$1" "$2") game_options+=("$1" "$2")
        ;;
    --cache | --cache-size | --tag) game_options+=("$1" "$2") ;;
    --listen | --advertise | --spot-check | --task-runs) server_options+=("$1" "$2") ;;
    *) return 1 ;;
    esac
}

parse_options() {
    output='' workers=4 name=playfarm detach=false resume=false build='' allowance=()
    job_options=() server_options=() worker_options=() coordinator_options=() game_options=()
    while (($# > 0)); do
        case $1 in
        --detach) detach=true ;;
        --resume) resume=true ;;
        -[aNn]* | --array* | --nodes* | --ntasks* | --wrap*)
            refuse "$1 does not apply: give --workers N or N%M, and --cpus-per-task for each one's size"
            ;;
        -[MW]* | --cluster | --cluster=* | --clusters* | --wait)
            refuse "$1 does not apply: the farm is queued on this cluster, and then watched"
            ;;
        --*=*) take_option "${1%%=*}" "${1#*=}" || worker_options+=("$1") ;;
        -[oJ]?*) take_option "${1:0:2}" "${1:2}" ;;
        *)
            if take_option "$1" "${2-}"; then
                [[ -n ${2-} ]] || refuse "$1 needs a value"
                shift
            else
                worker_options+=("$1")
            fi
            ;;
        esac
        shift
    done
    [[ $workers =~ ^([1-9][0-9]{0,5})(%[1-9][0-9]{0,5})?$ ]] ||
        refuse "--workers must be from 1 to 999999, or such as 100%20 for 20 at once"
    workers=${BASH_REMATCH[1]} at_once=${BASH_REMATCH[2]}
}

choose_paths() {
    local stem=${job##*/}
    if $resume; then
        [[ -z $output && ${#job_options[@]} == 0 && ${#game_options[@]} == 0 ]] ||
            refuse "--resume goes on with the job as it was given, so it takes no -o or changes"
        output=$job
    fi
    output=$(realpath --no-symlinks --canonicalize-missing -- "${output:-${stem%.*}.h5}")
    [[ $output == *.h5 ]] || refuse "$output: give the result a name that ends in .h5"
    [[ -d ${output%/*}/ ]] || refuse "$output: there is no such folder"
    [[ $output != *\\* ]] || refuse "$output: Slurm drops a backslash from the path of a log"
    farm=$output.farm
    name=${name//,/_}-$(cksum <<<"$farm" | cut -d ' ' -f 1)
    playfarm=$(dirname "$(realpath "$0")")/playfarm
}

check_sbatch_options() {
    local answer
    command -v sbatch >/dev/null || fail "there is no sbatch here; run this on a login node"
    answer=$(sbatch --test-only "$@" --wrap true 2>&1 </dev/null) || refuse "$answer"
}

ask_in_private() {
    start_coordinator "${server_options[@]}" --listen 'tcp://127.0.0.1:*' --advertise 127.0.0.1
    (as_client "$@" "${allowance[@]}") >/dev/null
    stop_children
}

# The job and its files go into the state folder now, so later edits to them change nothing.
store_job() {
    [[ ! -e $farm/settings ]] ||
        refuse "$farm holds an unfinished job; delete it, or go on with: $(resume_command)"
    mkdir -p "$farm"
    chmod 700 "$farm"
    trap 'stop_children; rm -f "$farm/logs/coordinator.log"; clear_all_but_logs' EXIT
    rm -rf "$farm"/{state,keys,logs}
    mkdir "$farm/keys" "$farm/logs"
    "$playfarm" keygen "$farm"/keys/{coordinator,worker,client} >/dev/null
    save_game
    ask_in_private submit "$job" "${job_options[@]}" --id "$JOB_ID"
    trap stop_children EXIT
}

resume_job() {
    (
        load_settings
        queued=$(persist in_queue %i) || fail "Slurm does not say whether it is still queued"
        [[ -z $queued ]] || fail "it is still in Slurm's queue; to stop it: scancel --name $name"
    )
    load_game
    ask_in_private resume "$JOB_ID" --quiet
}

launch() {
    job=$1
    [[ $job != -* ]] || refuse "the job file comes first; see 'playfarm-slurm --help'"
    parse_options "${@:2}"
    choose_paths
    check_sbatch_options "${worker_options[@]}" --array "1-$workers$at_once"
    coordinator_options=("${worker_options[@]}" --cpus-per-task 1 "${coordinator_options[@]}")
    if $detach; then check_sbatch_options "${coordinator_options[@]}"; fi
    if $resume; then resume_job; else store_job; fi
    save_settings

    if $detach; then
        persist submit_coordinator || fail "nothing was queued; to try again: $(resume_command)"
        say "$output will appear when the job is done."
        say "To watch: (. $(printf %q "$farm/env") && playfarm status)"
        say "To stop:  scancel --name $name"
    else
        trap 'cancel_workers; stop_children' EXIT
        trap 'fail "stopped; to go on: $(resume_command)"' INT TERM HUP
        coordinate
    fi
}

trap stop_children EXIT
if [[ ${1-} == --as-coordinator || ${1-} == --as-worker ]]; then
    farm=$2
    load_settings
    "as_${1#--as-}"
elif [[ " $* " == *" --help "* || " $* " == *" -h "* ]]; then
    usage
elif (($# == 0)); then
    usage >&2
    exit 2
else
    launch "$@"
fi
