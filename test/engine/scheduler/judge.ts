import { Lab, type LabOptions } from '../../support/engine.js';
import { pod, type PodOptions, type Raw } from '../../support/objects.js';

type Objects = readonly (Raw | readonly Raw[])[];

/** The verdicts on a new pod labelled `app=web`, by node name. */
export async function verdictsOn(objects: Objects, options: PodOptions = {}, lab?: LabOptions) {
  return (await Lab.of(objects, lab)).fit(pod('web', options), { preemption: false }).nodes;
}

/** Each node's reasons as one text, which is empty where the node takes the pod. */
export async function reasonsOn(objects: Objects, options?: PodOptions, lab?: LabOptions) {
  return (await verdictsOn(objects, options, lab)).map(({ reasons }) =>
    reasons.map(({ message }) => message).join(', '),
  );
}

/** Each node's weighted score from one plugin. */
export async function scoresOn(plugin: string, objects: Objects, options?: PodOptions, lab?: LabOptions) {
  return (await verdictsOn(objects, options, lab)).map(
    ({ scores }) => scores.find((it) => it.plugin === plugin)?.score ?? 0,
  );
}

/** Options for a cluster whose scheduler gives a plugin these arguments. */
export const configured = (name: string, args: object): LabOptions => ({
  settings: { scheduler: { profiles: [{ pluginConfig: [{ name, args }] }] } },
});

/** Pod spec fields: required node affinity. */
export const requiring = (...nodeSelectorTerms: object[]) => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
});

export const expression = (key: string, operator: string, ...values: string[]) => ({ key, operator, values });

export const TERMINATING = { deletionTimestamp: '2026-01-01T00:00:20Z', deletionGracePeriodSeconds: 30 };
