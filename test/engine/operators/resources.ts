import { template } from '../../support/objects.js';
import { requests, resource } from './support.js';

export const SECRET = 'hunter2';
export const leaky = (name?: string, cpu = '1') => ({
  spec: {
    containers: [
      { name, image: 'app:1', resources: requests(cpu), env: [{ name: 'KEY', value: SECRET }], args: [SECRET] },
    ],
  },
});
export const rollout = (spec: object, image = 'app:2') =>
  resource('argoproj.io/v1alpha1', 'Rollout', 'web', {
    replicas: 4,
    template: template('web', { cpu: '1', image }),
    ...spec,
  });
export const prometheus = (spec: object) => resource('monitoring.coreos.com/v1', 'Prometheus', 'k8s', spec);
export const ray = (cpu: string) => ({
  enableInTreeAutoscaling: true,
  headGroupSpec: { template: leaky('ray'), rayStartParams: { 'redis-password': SECRET } },
  workerGroupSpecs: [{ groupName: 'cpu', replicas: 1, minReplicas: 2, template: leaky('ray', cpu) }],
});
export const kafka = (spec: object) => resource('kafka.strimzi.io/v1beta2', 'Kafka', 'bus', spec);
export const knative = (cpu: string) =>
  resource('serving.knative.dev/v1', 'Service', 'hello', {
    template: {
      metadata: { annotations: { 'autoscaling.knative.dev/min-scale': '2', token: SECRET } },
      ...leaky(undefined, cpu),
    },
  });
export const cache = resource('example.com/v1', 'Cache', 'c', {
  password: SECRET,
  pool: { size: 2, pod: leaky('cache').spec },
});
export const workloadKinds = [
  { group: 'example.com', kind: 'Cache', templatePath: 'spec.pool.pod', replicasPath: '.spec.pool.size' },
];
