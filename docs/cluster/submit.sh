#!/usr/bin/env bash
# Submits a run, a sweep or a campaign to Slurm: a job array of shards, and a merge that waits for them.
set -euo pipefail

refuse() {
  echo "error: $1" >&2
  cat >&2 <<'USAGE'

usage: submit.sh [--only K,K-K,...] SHARDS FOLDER COMMAND...
  submit.sh 100 big-ridge run ridge -n 1e9
  submit.sh --only 3,7-9 100 big-ridge run ridge -n 1e9    # those shards again, and the merge
USAGE
  exit 2
}

only=
if [[ ${1-} == --only && $# -ge 2 ]]; then
  only=$2
  shift 2
fi
(($# >= 4)) || refuse "too few arguments"
shards=$1 folder=$2
shift 2
[[ $shards =~ ^[1-9][0-9]*$ ]] || refuse "SHARDS is '$shards', and must be a whole number from 1"
[[ $1 =~ ^(run|sweep|campaign)$ ]] || refuse "COMMAND starts with '$1', and must start with run, sweep or campaign"
[[ $folder != *\\* ]] || refuse "Slurm cannot name its logs in a FOLDER that has a backslash"
idiots=$(command -v "${IDIOTS:-idiots}") || refuse "there is no program '${IDIOTS:-idiots}'; set IDIOTS to its path"
if [[ $only ]]; then
  [[ -d $folder/logs ]] || refuse "nothing was submitted to $folder yet; leave out --only"
elif [[ -e $folder/shards ]]; then
  # If the new tasks failed, the merge would find the old shards and give their results.
  refuse "$folder has shards already; choose a new FOLDER, or run some of them again with --only"
fi

for number in ${only//[,-]/ }; do
  if ! [[ $number =~ ^[1-9][0-9]*$ ]] || ((number > shards)); then refuse "--only has '$number', which is no shard of $shards"; fi
done
# A hundred-thousandth of the work finds a slip now, and not in every task after a night in the queue.
trial=$(mktemp -d)
trap 'rm -r "$trial"' EXIT
if ! "$idiots" "$@" --shard 1/100000 --threads 1 --out="$trial" 2>"$trial/log"; then
  cat "$trial/log" >&2
  refuse "COMMAND failed, so nothing was submitted; it must have -n, and none of --shard, --threads and --out"
fi

jobs=$(dirname "$0")
mkdir -p -- "$folder/logs"
logs=${folder//%/%%}/logs
array=$(sbatch --parsable --array="${only:-1-$shards}" --output="$logs/shard-%a.log" \
  "$jobs/shard.sbatch" "$idiots" "$folder" "$shards" "$@")
array=${array%%;*}
echo "shards: job $array"
# After any ending: if a task has failed, the merge does not wait for ever, but names the shard in its log.
merge=$(sbatch --parsable --dependency="afterany:$array" --output="$logs/merge.log" \
  "$jobs/merge.sbatch" "$idiots" "$folder")
echo "merge: job ${merge%%;*}"
echo "The results will be in $folder, and the answer in $folder/logs/merge.log."
