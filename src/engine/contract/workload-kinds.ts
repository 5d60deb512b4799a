import { z } from 'zod';

const specPath = z
  .string()
  .max(500)
  .regex(/^\.?spec(\.[A-Za-z][\w-]*){1,20}$/, 'Expected the fields from spec on, such as spec.worker.template');

function overlap(...paths: readonly string[]): boolean {
  const [shorter = '', longer = ''] = paths
    .map((path) => `${path.replace(/^\./, '')}.`)
    .sort((a, b) => a.length - b.length);
  return longer.startsWith(shorter);
}

const workloadKindSettings = z
  .strictObject({
    group: z
      .string()
      .regex(/^[a-z0-9-]+(\.[a-z0-9-]+)+$/, 'Expected an API group such as example.com')
      .describe('Its API group.'),
    kind: z.string().min(1).max(63).describe('Its kind.'),
    templatePath: specPath.describe('Where it has a pod template or a pod spec, such as `spec.template`.'),
    replicasPath: specPath
      .optional()
      .describe('Where it has the number of pods, such as `spec.replicas`; 1 without it.'),
    part: z
      .string()
      .regex(/^[a-z0-9-]{1,63}$/, 'Expected a name such as worker')
      .optional()
      .describe('For a kind with several sorts of pod, each in an entry of its own: a name for this sort.'),
  })
  .refine(({ templatePath, replicasPath }) => replicasPath === undefined || !overlap(templatePath, replicasPath), {
    path: ['replicasPath'],
    error: 'It cannot lie within the template, nor the template within it',
  })
  .meta({ id: 'WorkloadKindSettings', description: 'A custom resource that makes pods.' });
export type WorkloadKindSettings = z.output<typeof workloadKindSettings>;

export const workloadKinds = z
  .array(workloadKindSettings)
  .max(200)
  .superRefine((entries, context) => {
    const keys = entries.map(({ group, kind, part }) => [group, kind, part].join());
    const index = keys.findIndex((key, i) => keys.indexOf(key) < i);
    const message = 'This kind occurs twice. Give each entry a part of its own';
    if (index >= 0) context.addIssue({ code: 'custom', path: [index, 'part'], message });
  });
