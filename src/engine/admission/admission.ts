import type { SidecarOverride } from '../contract/question.js';
import type { PodTemplate } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { allContainers } from '../model/requests.js';
import type { PodShape } from '../model/pod-shape.js';
import { warnIfUnknown, type Warnings } from '../model/warnings.js';
import type { Workload } from '../model/workload.js';
import { type Sidecars, sidecarsFor } from './sidecars.js';
import type { AdmissionContext, Refusal } from './step.js';
import { type ListedStep, STEPS } from './steps.js';

export interface Admitted {
  readonly shape: PodShape;
  readonly sidecars: Sidecars | null;
}

const STEPS_FOR_COPIES = STEPS.filter(({ judgesCopies }) => judgesCopies);

function pass(steps: readonly ListedStep[], template: PodTemplate, context: AdmissionContext): PodTemplate | Refusal {
  let pod = template;
  for (const { run } of steps) {
    const result = run(pod, context);
    if ('verdict' in result) return result;
    pod = result;
  }
  return pod;
}

/** Turns templates into the pods that the API server would store, once for each template. */
export class Admission {
  private readonly results = new WeakMap<
    PodTemplate | PodShape,
    { version: number; workload: Workload; result: Admitted | Refusal }
  >();

  constructor(
    private readonly cluster: Cluster,
    private readonly warnings: Warnings,
    private readonly sidecars: readonly SidecarOverride[],
  ) {}

  admit(template: PodTemplate, workload: Workload): Admitted | Refusal {
    return this.once(template, workload, () => {
      const context = this.contextOf(workload, template);
      warnIfUnknown(context, 'ResourceQuota', 'no quota was checked');
      const pod = pass(STEPS, template, context);
      if ('verdict' in pod) return pod;
      const hasGrown = allContainers(pod.spec).length > allContainers(template.spec).length;
      return {
        shape: this.cluster.addShape(context.namespace, pod),
        sidecars: hasGrown ? sidecarsFor(template, context) : null,
      };
    });
  }

  /** For a pod that is made after a live one, for want of a template. A rule may be newer than that pod. */
  admitCopy(shape: PodShape, workload: Workload): Admitted | Refusal {
    return this.once(shape, workload, () => {
      const pod = pass(STEPS_FOR_COPIES, shape.template, this.contextOf(workload, null));
      return 'verdict' in pod ? pod : { shape, sidecars: null };
    });
  }

  private once(source: PodTemplate | PodShape, workload: Workload, run: () => Admitted | Refusal): Admitted | Refusal {
    const { version } = this.cluster.objects;
    const known = this.results.get(source);
    if (known?.version === version && known.workload === workload) return known.result;
    const result = run();
    this.results.set(source, { version, workload, result });
    return result;
  }

  private contextOf(workload: Workload, written: PodTemplate | null): AdmissionContext {
    const { cluster, warnings, sidecars } = this;
    return { cluster, warnings, sidecars, workload, written, namespace: workload.ref.namespace };
  }
}
