import type { PodSpec } from '../kubernetes/index.js';
import { allContainers } from './requests.js';

const NEEDS: readonly (readonly [feature: string, isNeeded: (spec: PodSpec) => boolean])[] = [
  [
    'RestartAllContainersOnContainerExits',
    (spec) =>
      allContainers(spec).some(({ restartPolicyRules }) =>
        restartPolicyRules?.some(({ action }) => action === 'RestartAllContainers'),
      ),
  ],
  ['UserNamespacesHostNetworkSupport', ({ hostNetwork, hostUsers }) => hostNetwork === true && hostUsers === false],
];

/** What a kubelet must declare to be given this pod. Mirrors k8s.io/component-helpers/nodedeclaredfeatures/features. */
export function requiredFeatures(spec: PodSpec): string[] {
  return NEEDS.filter(([, isNeeded]) => isNeeded(spec)).map(([feature]) => feature);
}
