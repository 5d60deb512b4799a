import type { WorkloadController } from '../../../src/engine/simulation/controllers/controller.js';
import { createReplicas } from '../../../src/engine/simulation/controllers/replica-set.js';
import { Phase } from '../../../src/engine/simulation/event-queue.js';

/** An operator that thinks for half a minute before it replaces a pod. */
export const sloths: WorkloadController = {
  manages: [{ group: 'example.com', kind: 'Sloth' }],
  start: (plane) => ({
    sync(controller) {
      const missing = (): number => controller.replicas - controller.activePods;
      if (missing() > 0) plane.clock.after(30_000, Phase.CLUSTER, () => createReplicas(plane, controller, missing()));
    },
  }),
};
