import type { Command } from 'commander';

const EVICT = '--ignore-daemonsets --delete-emptydir-data';

/** What each command's help ends with. The names are those of the demo cluster, on which a test runs every line. */
export const EXAMPLES: Readonly<Record<string, readonly string[]>> = {
  '': ['helm template shop ./chart | stowage fit -f - -n shop', `stowage drain general-1 ${EVICT} --from cluster.json`],
  fit: [
    'stowage fit -f deployment.yaml --replicas 12',
    'stowage fit -f deployment.yaml --regressions-only --fail-on downtime,weak-snapshot,error -o markdown',
  ],
  explain: ['stowage explain -n shop', 'stowage explain deploy/web -n shop'],
  drain: [`stowage drain general-1 ${EVICT}`, `stowage drain --pool np-memory00 ${EVICT} --fail-on downtime`],
  drainability: [`stowage drainability ${EVICT}`],
  upgrade: [`stowage upgrade --pool np-general0 --max-unavailable 25% ${EVICT}`],
  resilience: ['stowage resilience --by topology.kubernetes.io/zone'],
  capacity: ['stowage capacity --by pool'],
  headroom: ['stowage headroom deploy/web -n shop --at-least 5'],
  'scale-up': [
    'stowage scale-up -f deployment.yaml --replicas 40',
    `stowage scale-up --drain -l pool=general ${EVICT}`,
  ],
  audit: ['stowage audit --severity warning', 'stowage audit -f deployment.yaml --regressions-only -o sarif'],
  'pod-limits': ['stowage pod-limits'],
  cost: ['stowage cost --by namespace', 'stowage cost --settings nodePools.np-general0.hourlyPrice=0.12'],
  history: ['stowage history --by pool --since 7d'],
  'cost-history': ['stowage cost-history --by pool --since 30d'],
  forecast: ['stowage forecast --full-at 0.85 --horizon-days 60 --fail-on runs-out'],
  peak: ['stowage peak', 'stowage peak --multiplier 2 -n shop --set deploy/web=20'],
  migrate: [`stowage migrate np-general0 --to S5.2XLARGE16 ${EVICT}`],
  'scale-down': ['stowage scale-down --settings autoscaler.kind=cluster-autoscaler'],
  consolidate: [`stowage consolidate --surviving node ${EVICT}`],
  'max-pods': ['stowage max-pods m5.large', 'stowage max-pods S5.LARGE8 --network-mode vpc-cni'],
  'fleet list': ['stowage fleet'],
  'fleet fit': ['stowage fleet fit -f deployment.yaml --cluster demo --fail-on downtime'],
  'watch put headroom': ['stowage watch put headroom web-room deploy/web -n shop'],
  'watch put fit': ['stowage watch put fit next-release -f deployment.yaml'],
  'watch put drain': [`stowage watch put drain patching general-1 ${EVICT}`],
  'watch put resilience': ['stowage watch put resilience zones --by topology.kubernetes.io/zone'],
  'watch put peak': ['stowage watch put peak sale --multiplier 2'],
  'watch list': ['stowage watch list'],
  'watch show': ['stowage watch show web-room'],
  'watch delete': ['stowage watch delete web-room'],
  agreement: ['stowage agreement --from cluster.json'],
  'clusters list': ['stowage clusters'],
  'clusters create': ['stowage clusters create staging'],
  'clusters label': ['stowage clusters label staging env=test owner-'],
  'clusters delete': ['stowage clusters delete staging --yes'],
  'settings get': ['stowage settings > settings.yaml', 'stowage settings get pricing.currency'],
  'settings set': [
    'stowage settings set nodePools.np-general0.maxNodes=20 retention.maxSnapshots=100',
    'stowage settings set settings.yaml',
  ],
  'settings unset': ['stowage settings unset nodePools.np-general0.maxNodes'],
  'settings replace': ['stowage settings replace settings.yaml'],
  'prices list': ['stowage prices'],
  'prices set': ['stowage prices set S5.LARGE8=0.11 --currency USD', 'stowage prices set --pool np-general0=0.09'],
  'prices unset': ['stowage prices unset --pool np-general0'],
  'prices search': ['stowage prices search --family S5 --min-vcpu 8', 'stowage prices search m6i --provider eks'],
  snapshot: [
    'stowage snapshot --context prod',
    'stowage snapshot --context prod --to prod.json.gz',
    'stowage snapshot --from cluster.json --cluster demo',
  ],
  'snapshots list': ['stowage snapshots --limit 10'],
  'snapshots show': ['stowage snapshots show -o wide'],
  'snapshots export': ['stowage snapshots export --to demo.jsonl.gz'],
  'snapshots delete': ['stowage snapshots delete "$SNAPSHOT"'],
  diff: ['stowage diff'],
  'plans list': ['stowage plans'],
  'plans show': ['stowage plans show "$PLAN" -o markdown'],
  'plans delete': ['stowage plans delete "$PLAN"'],
  'jobs list': ['stowage jobs'],
  'jobs result': ['stowage jobs result "$JOB"'],
  'jobs cancel': ['stowage jobs cancel "$JOB"'],
  serve: ['stowage serve --port 8080 --data-dir ~/.stowage'],
  'token create': ['stowage token create deploys --cluster demo --expires-in 90d'],
  'token list': ['stowage token list'],
  'token revoke': ['stowage token revoke "$ID"'],
  completion: ['source <(stowage completion bash)', 'stowage completion fish > stowage.fish'],
};

export function addExamples(command: Command, path: readonly string[] = []): void {
  const lines = EXAMPLES[path.join(' ')];
  if (lines) command.addHelpText('after', ['\nExamples:', ...lines].join('\n  '));
  for (const each of command.commands) addExamples(each, [...path, each.name()]);
}
