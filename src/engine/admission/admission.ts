import type { SidecarOverride } from '../contract/question.js';
import type { PodTemplate } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import type { PodShape } from '../model/pod-shape.js';
import { warnIfUnknown, type Warnings } from '../model/warnings.js';
import { describeWorkload, type Workload } from '../model/workload.js';
import { addDefaultTolerations } from './default-tolerations.js';
import { applyDefaults } from './defaults.js';
import { mergeLabelKeys } from './label-keys.js';
import { applyLimitRangeDefaults, checkLimitRanges } from './limit-range.js';
import { warnOfNamespaceRules } from './namespace-rules.js';
import { addNetworkRequests } from './network-webhook.js';
import { applyPriority } from './priority.js';
import { applyRuntimeClass } from './runtime-class.js';
import { inject, type Sidecars, sidecarsFor } from './sidecars.js';
import type { AdmissionContext, AdmissionStep, Refusal } from './step.js';
import { validateResources } from './validation.js';

/** In the API server's order. Quota comes last, and for each pod anew, so it is not here. */
const STEPS: readonly AdmissionStep[] = [
  applyDefaults,
  applyLimitRangeDefaults,
  applyPriority,
  addDefaultTolerations,
  warnOfNamespaceRules,
  applyRuntimeClass,
  addNetworkRequests,
  mergeLabelKeys,
  validateResources,
  checkLimitRanges,
];

export interface Admitted {
  readonly shape: PodShape;
  readonly sidecars: Sidecars | null;
}

/** Turns templates into the pods that the API server would store, once for each template. */
export class Admission {
  private readonly results = new WeakMap<
    PodTemplate,
    { version: number; workload: Workload; result: Admitted | Refusal }
  >();

  constructor(
    private readonly cluster: Cluster,
    private readonly warnings: Warnings,
    private readonly sidecars: readonly SidecarOverride[],
  ) {}

  admit(template: PodTemplate, workload: Workload): Admitted | Refusal {
    const { version } = this.cluster.objects;
    const known = this.results.get(template);
    if (known?.version === version && known.workload === workload) return known.result;
    const result = this.run(template, workload);
    this.results.set(template, { version, workload, result });
    return result;
  }

  private run(template: PodTemplate, workload: Workload): Admitted | Refusal {
    const { cluster, warnings } = this;
    const { namespace } = workload.ref;
    const context: AdmissionContext = { cluster, warnings, workload, namespace, sidecars: this.sidecars };
    warnIfUnknown(context, 'ResourceQuota', 'no quota was checked');

    // The API server runs its own steps again after a webhook, so it is as if the sidecars had been there from the start.
    const sidecars = sidecarsFor(template, context);
    if (sidecars && sidecars.source !== 'REQUEST') {
      const names = [...sidecars.initContainers, ...sidecars.containers].map(({ name }) => name).join(', ');
      const witness = sidecars.source === 'WORKLOAD' ? 'Its live pods have' : 'Most workloads in its namespace get';
      const message = `${witness} containers that no template shows, so its new pods get them too: ${names}.`;
      warnings.add(
        'SIDECARS_ASSUMED',
        describeWorkload(workload.ref),
        `${message} Set "sidecars" to override this.`,
        'INFO',
      );
    }

    let pod = template;
    for (const step of sidecars ? [inject(sidecars), ...STEPS] : STEPS) {
      const result = step(pod, context);
      if ('verdict' in result) return result;
      pod = result;
    }
    return { shape: cluster.addShape(namespace, pod), sidecars };
  }
}
