#!/usr/bin/env bash
#SBATCH --job-name=idiots-merge
#SBATCH --cpus-per-task=1
#SBATCH --mem=4G
#SBATCH --time=1:00:00

# The job that submit.sh runs after the array. Change the lines above to suit your cluster.
idiots=$1 folder=$2
exec "$idiots" merge --out="$folder" -- "$folder/shards"
