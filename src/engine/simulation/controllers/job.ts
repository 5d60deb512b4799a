import type { CronJob, Job, JobSpec } from '../../kubernetes/index.js';
import { countOf } from '../../base/collections.js';
import type { Cluster } from '../../model/cluster.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { CRON_JOB, JOB, nextRunOf } from '../../model/workload-kinds/job.js';
import { asKind } from '../../model/workload-kinds/workload-kind.js';
import { type Controller, describeWorkload } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import { Phase } from '../event-queue.js';
import type { Deleter } from '../events.js';
import type { WorkloadController } from './controller.js';
import { createReplicas } from './replica-set.js';
import { ownController, writeObject } from './writing.js';

const DEFAULT_BACKOFF_LIMIT = 6;
/** The exit codes of a container that SIGKILL or SIGTERM ends. */
const SIGNALLED = [137, 143];
const FIRST_DELAY = 10_000;
const LONGEST_DELAY = 600_000;

const specOf = ({ object }: Controller): Partial<JobSpec> => asKind(object, JOB)?.spec ?? {};

function writeJob(cluster: Cluster, controller: Controller, job: Job, isNewVersion: boolean): Controller {
  const labels = { 'job-name': controller.name, 'batch.kubernetes.io/job-name': controller.name };
  return writeObject(cluster, controller, job, isNewVersion ? labels : null);
}

/** Mirrors pkg/controller/job/: job_controller.go, backoff_utils.go and pod_failure_policy.go. */
export const jobs: WorkloadController<Job> = {
  manages: [JOB],
  start(plane) {
    const running = new JobController(plane);
    plane.events.podDeleting.on((pod, deleter, disrupted) => {
      if (disrupted && pod.controller.type === JOB) running.podDisrupted(pod, deleter);
    });
    return running;
  },
  write: (cluster, workload, job, isNewVersion) =>
    writeJob(cluster, ownController(cluster, workload), job, isNewVersion),
};

/** An applied CronJob is asked about as its next run. Mirrors getJobFromTemplate2 in pkg/controller/cronjob/utils.go. */
export const cronJobs: WorkloadController<CronJob> = {
  manages: [CRON_JOB],
  start: () => ({}),
  write(cluster, workload, cronJob) {
    const run = cluster.workloads.addController(workload, JOB, `${workload.ref.name}-next`);
    return writeJob(cluster, run, nextRunOf(cronJob), true);
  },
};

function waitsForOldPods({ podReplacementPolicy, podFailurePolicy }: Partial<JobSpec>): boolean {
  return podReplacementPolicy === undefined ? podFailurePolicy !== undefined : podReplacementPolicy === 'Failed';
}

/** The action of the first rule that matches a disrupted pod. A plain deletion sets no condition on it. */
function actionFor({ podFailurePolicy }: Partial<JobSpec>, deleter: Deleter): string {
  const rule = podFailurePolicy?.rules.find(({ onExitCodes, onPodConditions = [] }) =>
    onExitCodes
      ? SIGNALLED.some((code) => (onExitCodes.values ?? []).includes(code) === (onExitCodes.operator === 'In'))
      : deleter !== 'USER' &&
        onPodConditions.some(({ type, status = 'True' }) => type === 'DisruptionTarget' && status === 'True'),
  );
  return rule?.action ?? 'Count';
}

/** A Job's pods are taken to run for longer than the plan. One that is disrupted counts as a failure. */
class JobController {
  private readonly backoffs = new Map<Controller, { consecutive: number; until: number }>();
  /** Disrupted pods that count only once they have ended, and what their failure policy does then. */
  private readonly ending = new Map<Pod, string>();

  /** Disrupted pods that still have the Job's finalizer. */
  private readonly tracked = new Set<Pod>();

  constructor(private readonly plane: ControlPlane) {}

  podDisrupted(pod: Pod, deleter: Deleter): void {
    const spec = specOf(pod.controller);
    if (this.plane.cluster.rules.jobHoldsPodsInBackoff && pod.controller.exists) {
      this.tracked.add(pod);
      this.plane.api.addFinalizer(pod);
    }
    if (waitsForOldPods(spec)) this.ending.set(pod, actionFor(spec, deleter));
    else this.countFailure(pod.controller, actionFor(spec, deleter));
  }

  sync(controller: Controller): void {
    const { api, clock } = this.plane;
    for (const [pod, action] of this.ending) {
      if (pod.gone && pod.controller === controller && this.ending.delete(pod)) this.countFailure(controller, action);
    }
    const active = [...controller.pods].filter((pod) => pod.active).sort(byPodId);
    for (const pod of active.slice(controller.replicas)) api.deletePod(pod, 'CONTROLLER');
    const holding = waitsForOldPods(specOf(controller))
      ? countOf(controller.pods, (pod) => !pod.finished)
      : active.length;
    const missing = controller.replicas - holding;
    const backsOff = missing > 0 && clock.now < (this.backoffs.get(controller)?.until ?? 0);
    this.removeFinalizers(controller, backsOff && active.some((pod) => pod.ready));
    if (!backsOff) createReplicas(this.plane, controller, missing);
  }

  private removeFinalizers(controller: Controller, isStalled: boolean): void {
    const { api, session } = this.plane;
    for (const pod of this.tracked) {
      if (pod.controller !== controller || this.ending.has(pod)) continue;
      if (!isStalled) {
        this.tracked.delete(pod);
        api.removeFinalizer(pod);
      } else if (pod.gone) {
        const message =
          "Its removed pods stay Terminating until the Job's backoff ends, because others are still Ready. " +
          'That is a fault of Kubernetes since v1.32, which v1.36.3 mends, and presumably v1.34.10 and v1.35.7.';
        session.warnings.add('JOB_HOLDS_PODS', describeWorkload(controller.workload.ref), message, 'INFO');
      }
    }
  }

  private countFailure(controller: Controller, action: string): void {
    const { cluster, clock, session } = this.plane;
    const consecutive = (this.backoffs.get(controller)?.consecutive ?? controller.failures) + 1;
    if (action !== 'Ignore') cluster.journal.set(controller, 'failures', controller.failures + 1);
    const { backoffLimitPerIndex: perIndex, backoffLimit = perIndex === undefined ? DEFAULT_BACKOFF_LIMIT : Infinity } =
      specOf(controller);
    const warn = (message: string): void =>
      session.warnings.add('JOB_FAILS', describeWorkload(controller.workload.ref), message, 'ERROR');
    if (action === 'FailJob' || controller.failures > backoffLimit) {
      cluster.journal.set(controller, 'replicas', 0);
      const cause =
        action === 'FailJob' ? 'its podFailurePolicy says so' : `it passes its backoffLimit of ${backoffLimit}`;
      warn(`The Job fails for good: ${cause}.`);
      return;
    }
    if (action === 'FailIndex' || (action === 'Count' && perIndex === 0)) {
      warn("The lost pod's index is not tried again, so the Job ends as failed once the others are done.");
    }
    const delay = Math.min(LONGEST_DELAY, FIRST_DELAY * 2 ** (consecutive - 1));
    this.backoffs.set(controller, { consecutive, until: clock.now + delay });
    clock.after(delay, Phase.CLUSTER, () => this.plane.syncSoon(controller.workload));
  }
}
