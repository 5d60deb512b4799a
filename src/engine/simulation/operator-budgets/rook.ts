import { HOSTNAME, labelOf } from '../../kubernetes/labels.js';
import { podsUnder } from '../../model/budgets.js';
import type { Pod } from '../../model/pod.js';
import type { OperatorBudget } from './rule.js';

/** Only Ceph's pools know the real one. A host is the default; an OSD on a portable disk has only its zone. */
function failureDomainOf({ shape: { labels, spec }, node }: Pod): string | undefined {
  const level = labelOf(labels, 'portable') === 'true' ? 'zone' : 'host';
  return labelOf(labels, `topology-location-${level}`) ?? labelOf(spec.nodeSelector, HOSTNAME) ?? node?.name;
}

/** Follows Rook's design/ceph/ceph-managed-disruptionbudgets.md. */
export const rookOsds: OperatorBudget = {
  operator: 'Rook',
  claims: ({ metadata }) => metadata.name === 'rook-ceph-osd',
  waitsFor(cluster, pod, budget) {
    const down = podsUnder(cluster, budget).filter((osd) => !osd.healthy && !osd.finished);
    const elsewhere = down.find((osd) => failureDomainOf(osd) !== failureDomainOf(pod));
    return elsewhere ? `${elsewhere.id}, in another failure domain, to be Ready` : null;
  },
  note: {
    severity: 'WARNING',
    message:
      "Once an OSD on a cordoned node is down, Rook's operator frees the others of its failure domain, which is taken to be the host. " +
      'It holds all other domains until Ceph has healed, which takes longer than a pod takes to start.',
  },
};
