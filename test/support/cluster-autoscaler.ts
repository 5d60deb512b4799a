import { node, type NodeOptions, type Raw } from './objects.js';

export const POOL = 'kops.k8s.io/instancegroup';
type Group = [name: string, min: number, max: number];

export const configMap = (name: string, data: object) =>
  ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace: 'kube-system' }, data }) as Raw;
export const statusOf = (text: string) => configMap('cluster-autoscaler-status', { status: text });
export const status = (...groups: Group[]) =>
  statusOf(
    `autoscalerStatus: Running\nnodeGroups:\n${groups
      .map(([name, min, max]) => `- name: ${name}\n  health:\n    minSize: ${min}\n    maxSize: ${max}\n`)
      .join('')}`,
  );
export const member = (name: string, options: NodeOptions = {}) =>
  node(name, { ...options, labels: { [POOL]: name.replace(/-\d+$/, '') } });
export const flagged = (...flags: string[]) => ({ settings: { autoscaler: { flags } } });
