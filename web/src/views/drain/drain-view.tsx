import type { JSX } from 'preact';
import { request } from '../../api/client.js';
import { useQuery } from '../../api/use-query.js';
import { DrainDocument, SaveDrainDocument } from '../../generated/graphql.js';
import { Empty } from '../../ui/states.js';
import { USUAL_FLAGS } from './drain-flags.js';
import { DrainPlanner } from './drain-planner.js';
import { type DrainFields, useDrainForm } from './use-drain-form.js';

interface Props {
  cluster: string;
  params: URLSearchParams;
}

export function DrainView({ cluster, params }: Props): JSX.Element {
  const node = params.get('node');
  const form = useDrainForm<DrainFields>(`drain/${cluster}/${node ?? ''}`, {
    ...USUAL_FLAGS,
    cluster,
    nodes: node === null ? [] : [node],
  });
  const loaded = useQuery(DrainDocument, form.question);

  return (
    <DrainPlanner
      form={form}
      loaded={loaded}
      save={(question) => request(SaveDrainDocument, question)}
      invitation={
        <Empty title="What would a drain do?">
          Pick nodes to see every eviction and replacement, second by second. They are drained in the order in which you
          pick them.
        </Empty>
      }
    />
  );
}
