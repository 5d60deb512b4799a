import type { DrainedNode } from '../../../../src/engine/contract/drain.js';
import type { Wave } from '../../../../src/engine/contract/upgrade.js';
import { sentence } from '../../lib/format.js';
import type { Stage } from './gantt-rows.js';

export function drainStages(nodes: readonly DrainedNode[]): Stage[] {
  return nodes.map(({ name, outcome, ...times }) => {
    const fails = outcome !== 'COMPLETED';
    const label = times.startedAtSeconds === null ? 'Not reached' : fails ? sentence(outcome) : 'Drain';
    return { ...times, name: label, nodes: [name], fails };
  });
}

export function waveStages(waves: readonly Wave[]): Stage[] {
  return waves.map((wave, index) => ({ ...wave, name: `Wave ${index + 1}`, fails: wave.endedAtSeconds === null }));
}
