import type { Figure, InstanceType, NetworkMode } from '../../contract/providers.js';
import type { NodeObject } from '../../kubernetes/index.js';
import { capacityOf } from '../node-facts.js';

export const IP_COUNT_ANNOTATION = 'k8s.aliyun.com/max-available-ip';
export const EXCLUSIVE_LABEL = 'k8s.aliyun.com/exclusive-mode-eni-type';
export const EXCLUSIVE_ENI = 'aliyun/eni';
export const TERWAY = 'AliyunContainerService/terway at 89aadf8b';

export function isExclusive(node: NodeObject): boolean {
  return node.metadata.labels?.[EXCLUSIVE_LABEL] === 'eniOnly' || capacityOf(node, EXCLUSIVE_ENI) > 0;
}

export function showsTerway(node: NodeObject): boolean {
  return podIpsShownBy(node) !== null || isExclusive(node) || capacityOf(node, 'aliyun/member-eni') > 0;
}

/** Terway writes its own count on each node. Mirrors pkg/controller/node/node.go. */
export function podIpsShownBy(node: NodeObject): Figure | null {
  const enis = capacityOf(node, EXCLUSIVE_ENI);
  const [field, value] =
    enis > 0 ? [EXCLUSIVE_ENI, enis] : [IP_COUNT_ANNOTATION, Number(node.metadata.annotations?.[IP_COUNT_ANNOTATION])];
  if (!Number.isSafeInteger(value) || value <= 0) return null;
  return { name: 'Pod IPs', value, arithmetic: `${field} = ${value}`, basis: 'NODE', source: 'the node' };
}

/** Mirrors pkg/aliyun/client/limit.go. A shared ENI's own address serves a pod too. */
export function podIpsOfType({ enis, ipsPerEni }: InstanceType, mode: NetworkMode): Figure | null {
  if (enis === null) return null;
  const figure = (value: number, times: string): Figure => {
    const arithmetic = `(${enis} ENIs − 1)${times} = ${value}`;
    return { name: 'Pod IPs', value, arithmetic, basis: 'SETTINGS', source: `the ENIs as given, and ${TERWAY}` };
  };
  if (mode === 'TERWAY_EXCLUSIVE') return figure(enis - 1, '');
  if (ipsPerEni === null) return null;
  return mode === 'TERWAY_PREFIX'
    ? figure((enis - 1) * (ipsPerEni - 1) * 16, ` × (${ipsPerEni} IPs − 1) × 16 a prefix`)
    : figure((enis - 1) * ipsPerEni, ` × ${ipsPerEni} IPs`);
}
