import type { Volume } from '../../kubernetes/index.js';
import { ADVANCED_STATEFUL_SET, CLONE_SET } from '../../model/workload-kinds/operators.js';
import { adapter } from '../adapter.js';
import { amend, TEMPLATE } from '../parts.js';

const ADVANCED_DAEMON_SET = { group: CLONE_SET.group, kind: 'DaemonSet' };
const LIMITS = { maxSurge: 'share', maxUnavailable: 'share' } as const;
const COMMON = { selector: 'selector', template: 'template', minReadySeconds: 'count' } as const;
const REPLICATED = { ...COMMON, replicas: 'count', volumeClaimTemplates: 'claims' } as const;
const VERBATIM = { isVerbatim: true, paths: [[TEMPLATE, TEMPLATE]] } as const;
const NO_TEMPLATE = ['it has no template'];

/** v1alpha1 has the limits in `updateStrategy` itself. The defaults are those of SetDefaultsCloneSet. */
export const cloneSet = adapter(
  CLONE_SET,
  { ...REPLICATED, updateStrategy: { ...LIMITS, rollingUpdate: LIMITS } },
  ({ metadata: { name }, spec: { template, updateStrategy, volumeClaimTemplates = [], ...spec } }) => {
    if (template === undefined) return NO_TEMPLATE;
    const { maxSurge = 0, maxUnavailable = '20%' } = updateStrategy?.rollingUpdate ?? updateStrategy ?? {};
    // Each pod has claims of its own, which go when it does.
    const disks = volumeClaimTemplates.map(({ metadata, spec: asked }): Volume => ({
      name: metadata.name,
      ephemeral: { volumeClaimTemplate: { spec: asked } },
    }));
    const withDisks = amend(template, { volumes: [...(template.spec.volumes ?? []), ...disks] });
    const strategy = { rollingUpdate: { maxSurge, maxUnavailable } };
    return [
      { ...VERBATIM, owner: CLONE_SET, name, kind: 'Deployment', spec: { ...spec, template: withDisks, strategy } },
    ];
  },
);

export const advancedStatefulSet = adapter(
  ADVANCED_STATEFUL_SET,
  { ...REPLICATED, podManagementPolicy: 'word' },
  ({ metadata: { name }, spec: { template, ...spec } }) =>
    template
      ? [{ ...VERBATIM, owner: ADVANCED_STATEFUL_SET, name, kind: 'StatefulSet', spec: { ...spec, template } }]
      : NO_TEMPLATE,
);

export const advancedDaemonSet = adapter(
  ADVANCED_DAEMON_SET,
  { ...COMMON, updateStrategy: { type: 'word', rollingUpdate: LIMITS } },
  ({ metadata: { name }, spec: { template, ...spec } }) =>
    template
      ? [{ ...VERBATIM, owner: ADVANCED_DAEMON_SET, name, kind: 'DaemonSet', spec: { ...spec, template } }]
      : NO_TEMPLATE,
);
