import type { JSX } from 'preact';
import { groupBy } from '../../../src/engine/base/collections.js';
import type { AddedNodeFragment } from '../generated/graphql.js';
import { duration, plural } from '../lib/format.js';
import { Card, ShortList } from './parts.js';

const kindOf = ({ pool, instanceType, capacityType, zone }: AddedNodeFragment): string =>
  [pool, instanceType, capacityType, zone].filter((part) => part !== null).join(', ');

export function AddedNodes({ nodes }: { nodes: AddedNodeFragment[] }): JSX.Element | null {
  if (nodes.length === 0) return null;
  return (
    <Card title="Nodes that the autoscaler adds">
      <ShortList items={[...groupBy(nodes, kindOf)]}>
        {([kind, alike]) => (
          <div>
            <strong>{plural(alike.length, 'node')}</strong> in {kind}, Ready after{' '}
            {duration(Math.max(...alike.map(({ readyAtSeconds }) => readyAtSeconds)))}.{' '}
            <span class="muted">{alike[0]?.uncertainty}</span>
          </div>
        )}
      </ShortList>
    </Card>
  );
}
