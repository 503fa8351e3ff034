#!/usr/bin/env bash
#SBATCH --job-name=idiots-shard
#SBATCH --cpus-per-task=1
#SBATCH --mem=1G
#SBATCH --time=1:00:00
#SBATCH --requeue

# One task of the array that submit.sh submits. Change the lines above to suit your cluster.
idiots=$1 folder=$2 shards=$3
shift 3
exec "$idiots" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --threads "${SLURM_CPUS_PER_TASK:-1}" --out="$folder/shards"
