import { readFileSync } from 'node:fs';
import { inRoot } from '../api/support/process.js';

interface InfinityTarget {
  url_options: { body_graphql_query: string };
  root_selector: string;
  columns: { selector: string; type: string }[];
}

interface Dashboard<Target, Variable> {
  panels: { title: string; targets?: Target[] }[];
  templating: { list: { type: string; name: string; query: Variable }[] };
}

function queriesIn<Target, Variable>(name: string) {
  const dashboard: Dashboard<Target, Variable> = JSON.parse(
    readFileSync(inRoot(`deploy/grafana/${name}.json`), 'utf8'),
  );
  return {
    targets: dashboard.panels.flatMap(({ title, targets = [] }) => targets.map((target) => ({ title, target }))),
    variables: dashboard.templating.list.filter(({ type }) => type === 'query'),
  };
}

/** Fills in variables as Grafana would. */
function interpolate(query: string, cluster: string) {
  return query
    .replaceAll('$cluster', cluster)
    .replaceAll('$resource', 'cpu')
    .replaceAll('$selector', '')
    .replaceAll('$__rate_interval', '1m')
    .replaceAll('${__from:date:iso}', new Date(Date.now() - 86_400_000).toISOString())
    .replaceAll('${__to:date:iso}', new Date(Date.now() + 86_400_000).toISOString());
}

const capacity = queriesIn<{ expr: string }, string>('capacity');
const inventory = queriesIn<InfinityTarget, { infinityQuery: InfinityTarget }>('inventory');
const fleet = queriesIn<InfinityTarget, never>('fleet');

export const prometheusQueries = (cluster: string) =>
  capacity.targets.map(({ title, target }) => ({ title, query: interpolate(target.expr, cluster) }));

export const variableQueries = (cluster: string) =>
  capacity.variables.map(({ name, query }) => {
    const [, match = '', label = ''] = /^label_values\((.+), (\w+)\)$/.exec(interpolate(query, cluster)) ?? [];
    return { name, match, label };
  });

export const infinityQueries = (cluster: string) =>
  [
    ...inventory.targets,
    ...fleet.targets,
    ...inventory.variables.map(({ name, query }) => ({ title: name, target: query.infinityQuery })),
  ].map(({ title, target }) => ({
    title,
    query: interpolate(target.url_options.body_graphql_query, cluster),
    root: target.root_selector,
    columns: target.columns,
  }));
