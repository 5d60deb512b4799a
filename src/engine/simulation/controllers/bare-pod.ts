import type { PodObject } from '../../kubernetes/index.js';
import { BARE_POD } from '../../model/workload-kinds/bare-pod.js';
import type { WorkloadController } from './controller.js';
import { ownController } from './writing.js';

/** Stands in for the client that creates a pod from a manifest: once, when any pod of the same name has gone. */
export const barePods: WorkloadController<PodObject> = {
  manages: [BARE_POD],
  start: ({ api, cluster }) => ({
    sync(controller) {
      // Only a pod from a manifest has a template.
      if (controller.template === null || controller.pods.size > 0) return;
      api.createPod({ controller, name: controller.name, source: controller.template });
      if (controller.refusal === null) cluster.journal.set(controller, 'exists', false);
    },
  }),
  write(cluster, workload, object, isNewVersion) {
    const { journal } = cluster;
    const controller = ownController(cluster, workload);
    journal.set(controller, 'replicas', 1);
    if (isNewVersion) {
      journal.set(controller, 'template', BARE_POD.templateOf(object));
      journal.set(controller, 'exists', true);
    }
    return controller;
  },
};
