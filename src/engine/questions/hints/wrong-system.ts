import { OS } from '../../kubernetes/labels.js';
import { wrongSystem } from '../../simulation/pod-start.js';
import { only } from '../fixes/fix.js';
import { editingSpec, type HintRule } from './subject.js';

/** Only the kubelet reads `spec.os`. The scheduler needs a node selector to be told the same. */
export const systemNotSelected: HintRule = (subject) => {
  const rejected = subject.failure?.pods.find(({ holdUp }) => holdUp === 'SYSTEM');
  const system = rejected?.node ? wrongSystem(rejected.shape, rejected.node) : undefined;
  if (system === undefined) return [];
  const nodeSelector = { ...subject.spec.nodeSelector, [OS]: system };
  return [
    {
      code: 'OS_NOT_SELECTED',
      message: `The pod is for ${system}, and nothing keeps the scheduler from sending it to a node with another system.`,
      remedies: [
        only(editingSpec(`Select the nodes with ${OS}=${system}.`, subject, [[['nodeSelector'], nodeSelector]])),
      ],
      mayHideMore: true,
    },
  ];
};
