import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { NodeVerdict } from '../../../../src/engine/contract/fit.js';
import { number } from '../../lib/format.js';
import { ADMISSION, funnelSteps, RULES } from './funnel-steps.js';

export function Funnel({ nodes }: { nodes: NodeVerdict[] }): JSX.Element {
  const steps = useMemo(() => funnelSteps(nodes), [nodes]);
  const feasible = steps.at(-1)?.left ?? nodes.length;
  const bar = (kind: string, count: number): JSX.Element | false =>
    count > 0 && <span class={kind} style={{ width: `${(count / nodes.length) * 100}%` }} />;
  return (
    <ol class="funnel" aria-label="Nodes that each rule removes">
      <li>
        <span>All nodes</span>
        <span class="funnel-bar">{bar('left', nodes.length)}</span>
        <strong>{number(nodes.length)}</strong>
      </li>
      {steps.map(({ plugin, removed, left }) => (
        <li key={plugin}>
          <span title={plugin}>{plugin === ADMISSION ? 'The API server' : (RULES.get(plugin) ?? plugin)}</span>
          <span class="funnel-bar">
            {bar('left', left)}
            {bar('removed', removed)}
          </span>
          <strong class="bad">−{number(removed)}</strong>
        </li>
      ))}
      <li>
        <span title="Before any pod is placed, preempted or replaced">Feasible at first</span>
        <span class="funnel-bar">{bar('feasible', feasible)}</span>
        <strong>{number(feasible)}</strong>
      </li>
    </ol>
  );
}
