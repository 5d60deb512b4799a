import { parseQuantity } from '../../base/quantity.js';
import { HOSTNAME, labelOf } from '../../kubernetes/labels.js';
import { adapter } from '../adapter.js';
import { amend, completed, preferablyApart, RESTRICTED, SIDE_BY_SIDE, TEMPLATE, withContainers } from '../parts.js';

const SERVICE = 'serving.knative.dev/service';
const QUEUE_PROXY = 'queue-proxy';

/** A revision starts at its initial scale, beside the one that serves. Mirrors pkg/reconciler/revision/resources/. */
export const knativeService = adapter(
  { group: 'serving.knative.dev', kind: 'Service' },
  { template: 'partialTemplate' },
  ({ metadata: { name }, spec: { template: given = {} } }) => {
    const annotation = (key: string): string | undefined => labelOf(given.metadata?.annotations, key);
    const scale = (...keys: readonly string[]): number[] =>
      keys.flatMap((key) => /^\d{1,9}$/.exec(annotation(`autoscaling.knative.dev/${key}`) ?? '')?.map(Number) ?? []);
    // One that may sleep is asked about as it would wake.
    const replicas = Math.max(1, ...scale('min-scale', 'minScale', 'initial-scale', 'initialScale'));
    const asked = ['cpu', 'memory'].flatMap((resource) => {
      const amount = annotation(`queue.sidecar.serving.knative.dev/${resource}-resource-request`) ?? '';
      return (parseQuantity(amount) ?? -1n) < 0n ? [] : [[resource, amount] as const];
    });

    const revision = { 'serving.knative.dev/revision': `${name}-next` };
    const written = completed(given, { [SERVICE]: name, ...revision }, 'user-container');
    const apart = preferablyApart({ topologyKey: HOSTNAME, labelSelector: { matchLabels: revision } });
    const template = withContainers(amend(written, { affinity: written.spec.affinity ?? { podAntiAffinity: apart } }), {
      name: QUEUE_PROXY,
      image: 'gcr.io/knative-releases/knative.dev/serving/cmd/queue',
      resources: { requests: { cpu: '25m', ...Object.fromEntries(asked) } },
      securityContext: RESTRICTED,
    });
    return [
      {
        name: `${name}-00001-deployment`,
        kind: 'Deployment',
        spec: { replicas, template },
        stages: SIDE_BY_SIDE,
        isAutoscaled: true,
        isLive: ({ current }) =>
          labelOf((current?.template ?? current?.sample?.shape.template)?.metadata?.labels, SERVICE) === name,
        configured: asked.length > 0 ? [] : [QUEUE_PROXY],
        paths: [[TEMPLATE, TEMPLATE]],
      },
    ];
  },
);
