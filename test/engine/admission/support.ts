import type { AdmissionStep } from '../../../src/engine/admission/step.js';
import type { PodTemplate } from '../../../src/engine/kubernetes/index.js';
import { Warnings } from '../../../src/engine/model/warnings.js';
import { Lab, type LabOptions } from '../../support/engine.js';
import { deployment, node, type Raw, running } from '../../support/objects.js';

type Strings = Record<string, string>;

export const withStatus = (object: Raw, status: object): Raw => ({ ...object, status });

export const container = (requests?: Strings, limits?: Strings, name = 'app') => ({
  name,
  image: 'app:1',
  resources: { requests, limits },
});

/** What one step makes of a pod labelled `version=v2`: its new spec, or the reason for its refusal. */
export async function afterStep(step: AdmissionStep, spec: object, objects: Raw[] = [], options?: LabOptions) {
  const { cluster } = await Lab.of([node('a'), running(deployment('web'), []), objects], options);
  const [workload] = cluster.workloads.inNamespace('default');
  const pod = { metadata: { labels: { version: 'v2' } }, spec: { containers: [container()], ...spec } } as PodTemplate;
  const result = step(pod, {
    cluster,
    workload: workload!,
    warnings: new Warnings(),
    namespace: 'default',
    sidecars: [],
    written: pod,
  });
  return 'verdict' in result ? result.reason : result.spec;
}

export const limitRange = (limits: object[], name = 'limits'): Raw => ({
  apiVersion: 'v1',
  kind: 'LimitRange',
  metadata: { name, namespace: 'default' },
  spec: { limits },
});

export const namespace = (name: string, labels: Strings = {}, annotations: Strings = {}): Raw => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels, annotations },
});
