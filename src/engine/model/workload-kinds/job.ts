import type { CronJob, Job } from '../../kubernetes/index.js';
import { type BuiltInKind, PLAIN } from './workload-kind.js';

/** Mirrors manageJob in pkg/controller/job/job_controller.go. */
function wantedActive({ spec, status }: Job): number {
  const { parallelism = 1, completions, suspend } = spec;
  const { succeeded = 0, active = 0, conditions = [] } = status ?? {};
  const ended = conditions.some(({ type, status }) => (type === 'Complete' || type === 'Failed') && status === 'True');
  if (suspend === true || ended) return 0;
  // Without `completions`, the first success tells the Job to start no more pods.
  if (completions === undefined) return succeeded > 0 ? active : parallelism;
  return Math.max(0, Math.min(parallelism, completions - succeeded));
}

export const JOB: BuiltInKind<Job> = {
  ...PLAIN,
  group: 'batch',
  kind: 'Job',
  listedAs: 'Job',
  hasScale: false,
  runsToCompletion: true,
  isImmutable: true,
  podSpecPath: ['spec', 'template', 'spec'],
  templateOf: ({ spec }) => spec.template,
  wantedReplicas: wantedActive,
  countedPods: ({ status }) => status?.active ?? 0,
  selectorOf: ({ spec }) => spec.selector,
  withReplicas: (job, parallelism) => ({ ...job, spec: { ...job.spec, parallelism, completions: undefined } }),
  resumed: (job) => (job.spec.suspend ? { ...job, spec: { ...job.spec, suspend: false } } : undefined),
  failedPods: ({ status }) => status?.failed ?? 0,
};

export function nextRunOf(cronJob: CronJob): Job {
  return { ...cronJob, kind: 'Job', spec: cronJob.spec.jobTemplate.spec, status: undefined };
}

export const CRON_JOB: BuiltInKind<CronJob> = {
  ...PLAIN,
  group: 'batch',
  kind: 'CronJob',
  listedAs: 'CronJob',
  makes: JOB,
  hasReplicas: false,
  hasScale: false,
  runsToCompletion: true,
  podSpecPath: ['spec', 'jobTemplate', ...JOB.podSpecPath],
  templateOf: ({ spec }) => spec.jobTemplate.spec.template,
  wantedReplicas: (cronJob) => wantedActive(nextRunOf(cronJob)),
  countedPods: () => 0,
  resumed(cronJob) {
    const spec = JOB.resumed?.(nextRunOf(cronJob))?.spec;
    return spec && { ...cronJob, spec: { ...cronJob.spec, jobTemplate: { ...cronJob.spec.jobTemplate, spec } } };
  },
};
