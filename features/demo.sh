#!/bin/sh
# A tour of wb on a scratch repository and a scratch state folder. Every claim that it makes is checked.
# With EXECUTOR=name, that agent gets a task instead, with your own login and wb settings.
set -eu

PATH=$(cd "$(dirname "$0")/../bin" && pwd):$PATH
settings=${WB_EXEC_HOME:-$HOME/.wb-exec}/config.yaml
top=$(mktemp -d "${TMPDIR:-/tmp}/wb-demo.XXXXXX")
export PATH WB_EXEC_HOME="$top/state"
unset WB_EXECUTOR GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
bold='' plain=''
if [ -t 1 ] && [ -z "${NO_COLOR:-}" ] && [ "${TERM:-}" != dumb ]; then bold=$(printf '\033[1m') plain=$(printf '\033[0m'); fi

clean_up() {
    wb-jobs | ids | wb-cancel >/dev/null || true
    cd /
    rm -rf "$top" 2>/dev/null || { sleep 1 && rm -rf "$top"; } # wb tidies up in the background
}
trap clean_up EXIT
trap 'exit 130' INT TERM HUP

say() { printf '\n%s== %s%s\n' "$bold" "$*" "$plain"; }
ids() { grep -o '"job_id":"[0-9a-f]*"' | cut -d '"' -f 4 | cut -c 1-8; }
latest() { wb-jobs --limit 1 | sed 's/.*"jobs"://' | ids; }
has() { wb-collect "$1" | grep -qF "$2"; }
state() { git rev-parse HEAD && git status --porcelain && git diff --cached && git diff && cat notes.txt; }

# run STATUS LINE: show a command line and run it. It has to exit with STATUS.
run() {
    printf '\n%s$ %s%s\n' "$bold" "$2" "$plain"
    status=0
    eval "$2" || status=$?
    [ "$status" = "$1" ] || fail "exit code $1, but it was $status"
}
# expect WHAT COMMAND...: the command has to succeed.
expect() {
    what=$1
    shift
    "$@" || fail "$what"
    printf 'checked: %s\n' "$what"
}
fail() {
    if [ -n "${EXECUTOR:-}" ] && [ -n "$(latest)" ]; then wb-logs "$(latest)" || true; fi # before the logs are removed
    printf '\nThe demo failed. Expected: %s\n' "$1" >&2
    exit 1
}

mkdir -p "$top/shop/src" "$top/shop/docs" "$top/shop/tests"
cd "$top/shop"
echo 'total() { echo $(($1 + $2)); }' >src/cart.sh
echo '. src/cart.sh && test "$(total 3 4)" = 12 && test "$(total 5 1)" = 5' >tests/cart.sh
echo 'The totl is the price times the quantity.' >docs/guide.md
echo '# Shop' >README.md
git init -q --template= -b main
git add .
git -c user.name=Demo -c user.email=demo@example.invalid -c commit.gpgSign=false -c core.hooksPath=/dev/null commit -qm Start

say "A small shop with a bug, and uncommitted work of yours"
echo 'Staged, but not committed.' >>README.md
git add README.md
echo 'Not even staged.' >>README.md
echo 'Not even tracked.' >notes.txt
before=$(state)
run 0 'git status --short'
run 1 'sh tests/cart.sh'
echo "The test fails: total adds where it should multiply."

cat >../fix.yaml <<'TASK'
- name: fix-total
  goal: total in src/cart.sh multiplies the price by the quantity
  owned_paths: [src]
  acceptance: [sh tests/cart.sh]
TASK

with_an_agent() {
    say "$EXECUTOR gets the task"
    if [ -f "$settings" ]; then mkdir -m 700 "$WB_EXEC_HOME" && cp "$settings" "$WB_EXEC_HOME/"; fi
    run 0 'cat ../fix.yaml'
    run 0 'wb-doctor --executor "$EXECUTOR"'
    run 0 'wb-run --task ../fix.yaml --executor "$EXECUTOR" --timeout 600'
    fix=$(latest)
}

with_the_shell() {
    say "Two jobs at once, each in a worktree of its own"
    echo "Shell commands stand in for agents here. Each waits until the demo says go."
    export HOLD="until [ -e '$top/go' ]; do sleep 0.1; done"
    cat ../fix.yaml - >../tasks.yaml <<'TASKS'
  command: eval "$HOLD"; sed 's/+/*/' src/cart.sh >new && mv new src/cart.sh
- name: fix-typo
  goal: The guide has no typo
  owned_paths: [docs]
  command: eval "$HOLD"; sed s/totl/total/ docs/guide.md >new && mv new docs/guide.md
TASKS
    run 0 'cat ../tasks.yaml'
    run 0 'wb-dispatch --task ../tasks.yaml >../jobs'
    fix=$(grep fix-total ../jobs | ids)
    while wb-status <../jobs | grep -q '"queued"'; do sleep 0.1; done
    run 0 wb-jobs
    expect "both jobs are running" test "$(wb-status <../jobs | grep -c '"running"')" = 2

    say "A task that overlaps one of them is refused"
    echo '{goal: No cart, command: rm src/cart.sh, owned_paths: [src/cart.sh]}' >../overlap.yaml
    run 0 'cat ../overlap.yaml'
    run 4 'wb-run --task ../overlap.yaml'
    expect "no third job was started" test "$(wb-jobs | ids | sort -u | wc -l)" -eq 2

    say "The results: wb runs the acceptance commands itself"
    touch "$top/go"
    run 0 'wb-collect --wait <../jobs'

    say "A job that passes the test by emptying it is caught"
    echo '{name: cheat, goal: It passes, command: echo true >tests/cart.sh,
 owned_paths: [src], acceptance: [sh tests/cart.sh]}' >../cheat.yaml
    run 0 'cat ../cheat.yaml'
    run 5 'wb-run --task ../cheat.yaml'
    cheat=$(latest)
    expect "the test file is named as a violation" has "$cheat" '"violations":["tests/cart.sh"]'
    run 6 "wb-worktree handoff $cheat"
}

if [ -n "${EXECUTOR:-}" ]; then with_an_agent; else with_the_shell; fi

say "The fix lands beside your uncommitted work"
expect "the fix is verified" has "$fix" '"verified":true'
expect "nothing has touched your checkout so far" test "$(state)" = "$before"
run 0 "wb-worktree review $fix"
run 0 "wb-worktree handoff $fix --verify"
run 0 'git status --short'
expect "the test passes in your checkout" sh tests/cart.sh
expect "your own work is as you left it" test "$(git status --porcelain -- README.md notes.txt | xargs)" = "MM README.md ?? notes.txt"

say "And it can be taken back"
run 0 "wb-worktree undo $fix"
expect "your checkout is exactly as it was at the start" test "$(state)" = "$before"
printf '\nThe demo passed. Its scratch folder is removed.\n'
