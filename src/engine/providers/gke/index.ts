import type { Provider } from '../provider.js';
import { GkeRules, POOL_LABEL } from './rules.js';

const familyOf = (name: string): string => name.split('-')[0] ?? name;

/** Google Kubernetes Engine. */
export const gke: Provider = {
  name: 'GKE',
  modes: ['VPC_NATIVE'],
  marks: {
    plannedId: 'gce://',
    pool: [POOL_LABEL],
    spot: {
      'cloud.google.com/gke-spot': ['true'],
      'cloud.google.com/gke-preemptible': ['true'],
      'cloud.google.com/gke-provisioning': ['spot', 'preemptible'],
    },
    ofType: /^cloud\.google\.com\/(machine-family|gke-accelerator|gke-gpu)/,
    transientTaints: /^cloud\.google\.com\/impending-node-termination$/,
  },
  scalingGroups: {
    zoneIn: (id) => /\/zones\/([^/]+)\//.exec(id)?.[1],
    // The group gke-prod-web-1a2b3c4d-grp has nodes such as gke-prod-web-1a2b3c4d-x7k2.
    holds: (id, { metadata }) => id.endsWith(`/${metadata.name.replace(/-[^-]+$/, '')}-grp`),
    differingLabels: ['topology.gke.io/zone'],
    gpuLabel: 'cloud.google.com/gke-accelerator',
  },
  owns: ({ metadata }) => POOL_LABEL in (metadata.labels ?? {}),
  familyOf,
  labelsOf: ({ family }) => ({ 'cloud.google.com/machine-family': family }),
  rulesFor: (nodes, settings, types) => new GkeRules(nodes, settings, types),
};
