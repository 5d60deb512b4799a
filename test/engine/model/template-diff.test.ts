import { expect, test } from '@jest/globals';
import type { PodTemplate } from '../../../src/engine/kubernetes/index.js';
import { changedFields } from '../../../src/engine/model/template-diff.js';

const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';

const template = (container: object = {}, spec: object = {}, rest: object = {}): PodTemplate => ({
  spec: { containers: [{ name: 'app', image: 'app:1', ...container }], ...spec },
  ...rest,
});
const withMeta = (metadata: object) => template({}, {}, { metadata });
const withCpu = (cpu: string) => template({ resources: { requests: { cpu } } });

test.each([
  ['defaults', template({ imagePullPolicy: 'IfNotPresent', resources: {} }, { dnsPolicy: 'ClusterFirst' }), template()],
  [
    'the pull policy of an untagged image',
    template({ image: 'host:5000/app', imagePullPolicy: 'Always' }),
    template({ image: 'host:5000/app' }),
  ],
  ['the spelling of a quantity', withCpu('500m'), withCpu('0.5')],
  ['empty lists and maps', template(), template({ ports: [] }, { nodeSelector: {}, hostNetwork: false })],
  [
    'the deprecated serviceAccount',
    template({}, { serviceAccount: 'a', serviceAccountName: 'a' }),
    template({}, { serviceAccount: 'a' }),
  ],
  [
    'what others added',
    withMeta({ labels: { 'pod-template-hash': 'a' }, annotations: { [RESTARTED_AT]: 'a' } }),
    template(),
  ],
])('no field changes for %s', (_, live, next) => {
  expect(changedFields(live, next)).toEqual([]);
});

test.each([
  ['spec.containers[0].image', template(), template({ image: 'app:2' })],
  ['spec.containers[0].resources.requests.cpu', withCpu('1'), withCpu('1001m')],
  ['spec.containers[0].imagePullPolicy', template({ imagePullPolicy: 'Always' }), template()],
  [
    'spec.containers[0].securityContext.privileged',
    template({ securityContext: {} }),
    template({ securityContext: { privileged: false } }),
  ],
  ['spec.tolerations', template(), template({}, { tolerations: [{ operator: 'Exists' }] })],
  [`metadata.annotations[${RESTARTED_AT}]`, template(), withMeta({ annotations: { [RESTARTED_AT]: 'a' } })],
  [
    'spec.containers[0].{env,command,args,probes,hooks}',
    template({ secretsDigest: 'a' }),
    template({ secretsDigest: 'b' }),
  ],
  ['{metadata.annotations,spec.volumes}', template({}, {}, { secretsDigest: 'a' }), template()],
])('a change of %s is named', (path, live, next) => {
  expect(changedFields(live, next)).toEqual([path]);
});
