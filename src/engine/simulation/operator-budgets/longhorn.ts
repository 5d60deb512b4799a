import { labelOf } from '../../kubernetes/labels.js';
import { claimsOf, volumeOf } from '../../model/volumes.js';
import type { OperatorBudget } from './rule.js';

const DRIVER = 'driver.longhorn.io';

/** Mirrors canDeleteInstanceManagerPDB in longhorn-manager's controller/instance_manager_controller.go. */
export const longhornManager: OperatorBudget = {
  operator: 'Longhorn',
  claims: ({ spec }) => labelOf(spec?.selector?.matchLabels, 'longhorn.io/component') === 'instance-manager',
  waitsFor(cluster, { node }) {
    const user = node?.pods.find((pod) =>
      claimsOf(cluster, pod).some((claim) => volumeOf(cluster, claim)?.spec.csi?.driver === DRIVER),
    );
    return user ? `the volume of ${user.id} to be detached` : null;
  },
  note: {
    severity: 'WARNING',
    message:
      "Longhorn's operator deletes this budget once the node is cordoned and its volumes are detached. It does not if the node " +
      "has a volume's last healthy replica, which a snapshot does not show.",
  },
};
