import type { JSX } from 'preact';
import { Cell } from '../../ui/row-grid.js';
import type { GanttRow } from './gantt-rows.js';
import { nodesOf } from './gantt-words.js';
import type { Life } from './lives.js';

interface Label {
  name: string;
  suffix?: string;
  isFirst: boolean;
  note?: string;
  isBad?: boolean;
}

function podLabel({ pod, workload, node, removed, isPreempted, outage, replacement }: Life): Omit<Label, 'isFirst'> {
  const name = workload.slice(workload.indexOf(' ') + 1);
  const suffix = pod === name ? '' : /(new-)?[^-]*$/.exec(pod)?.[0];
  if (removed === undefined) {
    return { name, suffix, note: `${outage ? 'Stops with' : 'Stays on'} ${node ?? 'its node'}`, isBad: true };
  }
  const target = replacement?.node;
  if (isPreempted) return { name, suffix, note: `Preempted, to ${target ?? 'nowhere'}`, isBad: true };
  return { name, suffix, note: target ?? 'Nowhere', isBad: target === undefined };
}

function labelOf(row: GanttRow): Label {
  switch (row.type) {
    case 'stage':
      return { name: row.stage.name, suffix: nodesOf(row.stage), isFirst: true };
    case 'node':
      return { name: 'New node', suffix: row.node.name, isFirst: true, note: row.node.instanceType ?? undefined };
    case 'pod':
      return { ...podLabel(row.life), isFirst: row.isFirst };
    case 'availability': {
      const { namespace, name, minReady, initialReady } = row.impact;
      return {
        ...(row.isFirst ? { name: `${namespace}/${name}` } : { name: '', suffix: 'Ready pods' }),
        isFirst: row.isFirst,
        note: `${minReady} of ${initialReady} at worst`,
        isBad: minReady === 0 && initialReady > 0,
      };
    }
  }
}

/** The two cells before a row's track. */
export function Labels({ row }: { row: GanttRow }): JSX.Element {
  const { name, suffix, isFirst, note, isBad } = labelOf(row);
  return (
    <>
      <Cell class={isFirst ? 'name' : ''} title={row.type === 'pod' ? row.life.pod : `${name} ${suffix ?? ''}`}>
        {name} <span class="muted suffix">{suffix}</span>
      </Cell>
      <Cell class={isBad ? 'bad' : 'muted node-name'} title={note}>
        <bdi>{note}</bdi>
      </Cell>
    </>
  );
}
