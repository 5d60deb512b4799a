import { CLUSTER_AUTOSCALER_IMAGE } from '../../engine/kubernetes/custom/cluster-autoscaler.js';
import { isFields, isList, textAt, type Fields } from '../values.js';
import type { Reader } from './reading.js';

interface Program {
  readonly image: RegExp;
  /** The flags that bear on which nodes come and go. No other argument or environment value is stored. */
  readonly flags: ReadonlySet<string>;
  /** Whether it also reads `--feature-gates` from FEATURE_GATES, and so on. */
  readonly readsEnvironment: boolean;
}

const PROGRAMS: readonly Program[] = [
  {
    image: /karpenter/,
    flags: new Set([
      'batch-idle-duration',
      'batch-max-duration',
      'feature-gates',
      'ignore-dra-requests',
      'min-values-policy',
      'preference-policy',
      'reserved-enis',
      'vm-memory-overhead-percent',
    ]),
    readsEnvironment: true,
  },
  {
    image: CLUSTER_AUTOSCALER_IMAGE,
    flags: new Set([
      'balance-similar-node-groups',
      'balancing-ignore-label',
      'balancing-label',
      'blocking-system-pod-distruption-timeout',
      'cores-total',
      'enable-proactive-scaleup',
      'enforce-node-group-min-size',
      'expander',
      'expendable-pods-priority-cutoff',
      'force-ds',
      'gpu-total',
      'ignore-daemonsets-utilization',
      'ignore-mirror-pods-utilization',
      'ignore-taint',
      'max-allocatable-difference-ratio',
      'max-drain-parallelism',
      'max-empty-bulk-delete',
      'max-free-difference-ratio',
      'max-graceful-termination-sec',
      'max-nodes-per-scaleup',
      'max-nodes-total',
      'max-scale-down-parallelism',
      'max-total-unready-percentage',
      'memory-difference-ratio',
      'memory-total',
      'min-replica-count',
      'new-pod-scale-up-delay',
      'nodes',
      'ok-total-unready-count',
      'scale-down-delay-after-add',
      'scale-down-enabled',
      'scale-down-gpu-utilization-threshold',
      'scale-down-unneeded-time',
      'scale-down-unready-enabled',
      'scale-down-unready-time',
      'scale-down-utilization-threshold',
      'scale-from-unschedulable',
      'scale-up-from-zero',
      'scan-interval',
      'skip-nodes-with-custom-controller-pods',
      'skip-nodes-with-local-storage',
      'skip-nodes-with-system-pods',
      'startup-taint',
      'status-taint',
    ]),
    readsEnvironment: false,
  },
];

const LONGEST_FLAG = 1000;

const textsIn = (value: unknown): string[] => (isList(value) ? value.filter((it) => typeof it === 'string') : []);

/** The environment comes first, since arguments win over it. An object that was stripped before has its list already. */
function flagsOf({ command, args, env, autoscalerFlags }: Fields, program: Program): string[] {
  const variables = (program.readsEnvironment && isList(env) ? env : []).flatMap((variable) => {
    const [name, value] = [textAt(variable, 'name'), textAt(variable, 'value')];
    return name && value ? `--${name.toLowerCase().replaceAll('_', '-')}=${value}` : [];
  });
  const words = [...textsIn(autoscalerFlags), ...variables, ...textsIn(command), ...textsIn(args)];
  return words.flatMap((word, i) => {
    const [, name = '', value] = /^--?([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (!program.flags.has(name)) return [];
    const next = words[i + 1];
    return `--${name}=${value ?? (next?.startsWith('-') === false ? next : 'true')}`.slice(0, LONGEST_FLAG);
  });
}

/** Gives the container of a node autoscaler, in a controller's template, the list `autoscalerFlags`. */
export function withAutoscalerFlags(container: Reader): Reader {
  return (value, reading) => {
    const kept = container(value, reading);
    if (reading.secrets === null || !isFields(kept) || !isFields(value)) return kept;
    const program = PROGRAMS.find(({ image }) => image.test(textAt(kept, 'image') ?? ''));
    const flags = program ? flagsOf(value, program) : [];
    if (flags.length > 0) kept.autoscalerFlags = flags;
    return kept;
  };
}
