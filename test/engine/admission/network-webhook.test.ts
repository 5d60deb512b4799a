import { expect, test } from '@jest/globals';
import { addNetworkRequests } from '../../../src/engine/admission/network-webhook.js';
import { ENI_IP, tkeNode } from '../../support/tke.js';
import { afterStep, container } from './support.js';

const vpcNode = tkeNode('b', { resources: { [ENI_IP]: '5' } });
const containers = [container({ cpu: '1' }), container({}, {}, 'proxy')];

test.each([
  [
    'on VPC-CNI, the first container asks for an address',
    [vpcNode],
    {},
    container({ cpu: '1', [ENI_IP]: '1' }, { [ENI_IP]: '1' }),
  ],
  ["a pod on the host's network needs none", [vpcNode], { hostNetwork: true }, containers[0]],
  ['a cluster with no such webhook', [], {}, containers[0]],
])('%s', async (_, nodes, spec, first) => {
  expect(await afterStep(addNetworkRequests, { containers, ...spec }, nodes)).toEqual({
    ...spec,
    containers: [first, containers[1]],
  });
});
