export const COST_GROUPINGS = {
  pool: 'Pool',
  zone: 'Zone',
  node: 'Node',
  namespace: 'Namespace',
  workload: 'Workload',
  label: 'Label',
};
export type CostGrouping = keyof typeof COST_GROUPINGS;

/** `pod-label:team` as "team". */
export const groupNoun = (groupBy: string): string => groupBy.replace(/^((node|pod)-)?label:/i, '');
