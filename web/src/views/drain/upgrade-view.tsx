import type { JSX } from 'preact';
import { request } from '../../api/client.js';
import { useQuery } from '../../api/use-query.js';
import { SaveUpgradeDocument, UpgradeDocument, type UpgradeStrategy } from '../../generated/graphql.js';
import { Checkbox, NumberField, Select } from '../../ui/form.js';
import { Empty } from '../../ui/states.js';
import { USUAL_FLAGS } from './drain-flags.js';
import { DrainPlanner } from './drain-planner.js';
import { type DrainFields, useDrainForm } from './use-drain-form.js';

type KubectlStrategy = Extract<UpgradeStrategy, 'IN_PLACE' | 'REPLACE'>;

const STRATEGIES: Record<KubectlStrategy, string> = { IN_PLACE: 'Upgrade in place', REPLACE: 'Replace with new nodes' };

interface Waves {
  strategy: KubectlStrategy;
  maxUnavailable?: number;
  maxSurge?: number;
  nodeAwaySeconds?: number;
  keepOrder?: boolean;
  taintWaitingNodes?: boolean;
}

function WaveOptions({ waves, edit }: { waves: Waves; edit: (waves: Partial<Waves>) => void }): JSX.Element {
  return (
    <div class="card stack">
      <h2>Waves</h2>
      <Select
        label="Strategy"
        options={STRATEGIES}
        value={waves.strategy}
        onChange={(strategy) => edit({ strategy })}
      />
      <div class="pair">
        <NumberField
          label="Max unavailable"
          placeholder="1"
          value={waves.maxUnavailable}
          onChange={(maxUnavailable) => edit({ maxUnavailable })}
        />
        <NumberField
          label="Max surge"
          placeholder="0"
          value={waves.maxSurge}
          onChange={(maxSurge) => edit({ maxSurge })}
        />
      </div>
      <NumberField
        label="A node is away for (s)"
        placeholder="300"
        value={waves.nodeAwaySeconds}
        onChange={(nodeAwaySeconds) => edit({ nodeAwaySeconds })}
      />
      <div>
        <Checkbox label="Keep my order" value={waves.keepOrder} onChange={(keepOrder) => edit({ keepOrder })} />
        <Checkbox
          label="Taint nodes that wait"
          value={waves.taintWaitingNodes}
          onChange={(taintWaitingNodes) => edit({ taintWaitingNodes })}
        />
      </div>
    </div>
  );
}

export function UpgradeView({ cluster }: { cluster: string }): JSX.Element {
  const form = useDrainForm<DrainFields & Waves>(`upgrade/${cluster}`, {
    ...USUAL_FLAGS,
    cluster,
    nodes: [],
    strategy: 'IN_PLACE',
  });
  const loaded = useQuery(UpgradeDocument, form.question);

  return (
    <DrainPlanner
      form={form}
      loaded={loaded}
      save={(question) => request(SaveUpgradeDocument, question)}
      invitation={
        <Empty title="How would an upgrade go?">
          Pick the nodes to upgrade, such as all of one pool. Stowage puts them into waves and plays each wave through.
        </Empty>
      }
    >
      <WaveOptions waves={form.fields} edit={form.edit} />
    </DrainPlanner>
  );
}
