#!/usr/bin/env bash
# One slot of a hybrid MPI and OpenMP job, as slurm/submit queues it: job.sbatch FOLDER COMMAND...
# The run continues from the checkpoints in FOLDER, and the job requeues itself if it stops again.
set -uo pipefail
checkpoint=$1
shift
# shellcheck source=slurm/site.sh
source "$SPRAGUE_SITE"
load_environment
unset SPRAGUE_INDEPENDENT
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1} SRUN_CPUS_PER_TASK=${SLURM_CPUS_PER_TASK:-1}

# Every checkpoint, and every finished step of a job file, has a manifest with a new name.
progress() { find "$checkpoint" -name 'sprague-*.manifest' 2>/dev/null | sort; }
before=$(progress)

echo "slot ${SLURM_RESTART_COUNT:-0} of job $SLURM_JOB_ID begins at $(date)" >&2
"${launcher[@]}" "$SPRAGUE" "$1" --checkpoint "$checkpoint" "${@:2}" &
run=$!

# USR1 announces the time limit. TERM, from scancel or preemption, reaches the ranks by itself, and
# whether the job comes back is then SLURM's decision.
ended_by_slurm=
trap 'kill -USR1 "$run"' USR1
trap 'ended_by_slurm=yes' TERM
until
    wait "$run"
    status=$?
    [ $status -le 128 ] || ! kill -0 "$run" 2>/dev/null
do :; done

rmdir "$checkpoint" 2>/dev/null
if [ -n "${SPRAGUE_VERDICTS_SUCCEED:-}" ] && [[ $status == [13] ]]; then
    exit 0
elif [ $status != 75 ] || [ -n "$ended_by_slurm" ]; then
    exit $status
fi
if [ "$(progress)" = "$before" ]; then
    echo "a whole slot made no progress, so the job ends; give it more --time" >&2
    exit 4
fi
# The id of an array's last task is also that of the whole array.
job=$SLURM_JOB_ID
[ -z "${SLURM_ARRAY_TASK_ID:-}" ] || job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
scontrol requeue "$job"
exit 75
