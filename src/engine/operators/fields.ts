import type {
  Affinity,
  ClaimTemplate,
  Container,
  IntOrPercent,
  Labels,
  LabelSelector,
  NodeAffinity,
  PersistentVolumeClaimSpec,
  PodAffinity,
  PodSecurityContext,
  PodSpec,
  PodTemplate,
  Resources,
  SecurityContext,
  TemplateMeta,
  Toleration,
  TopologySpreadConstraint,
  Volume,
} from '../kubernetes/index.js';

/** What a user writes for an operator to complete. */
export interface PartialTemplate {
  readonly metadata?: TemplateMeta;
  readonly spec?: Omit<PodSpec, 'containers'> & { readonly containers?: readonly Partial<Container>[] };
}

/** The sorts of value that may be kept of a custom resource. None is free text, which could be a secret. */
export interface Leaves {
  count: number;
  flag: boolean;
  share: IntOrPercent;
  /** A name or a keyword. */
  word: string;
  /** A number, with or without quotes. */
  numeral: string;
  quantity: string;
  /** Such as 512m or 4g. */
  javaSize: string;
  image: string;
  labels: Labels;
  metadata: TemplateMeta;
  selector: LabelSelector;
  resources: Resources;
  affinity: Affinity;
  nodeAffinity: NodeAffinity;
  podAffinity: PodAffinity;
  tolerations: readonly Toleration[];
  spread: readonly TopologySpreadConstraint[];
  podSecurity: PodSecurityContext;
  containerSecurity: SecurityContext;
  containers: readonly Container[];
  volumes: readonly Volume[];
  claimSpec: Partial<PersistentVolumeClaimSpec>;
  claims: readonly ClaimTemplate[];
  template: PodTemplate;
  partialTemplate: PartialTemplate;
  /** Either of a template and a pod spec. */
  templateOrSpec: PartialTemplate | NonNullable<PartialTemplate['spec']>;
}

/** An allow-list, as data: `{ replicas: 'count', pools: [{ name: 'word' }] }`. Ingest drops all else. */
export type Fields = keyof Leaves | readonly [Fields] | { readonly [name: string]: Fields };

/** What is left of a value that has been read by `F`. */
export type Kept<F> = F extends keyof Leaves
  ? Leaves[F]
  : F extends readonly [infer Element]
    ? readonly Kept<Element>[]
    : { readonly [Name in keyof F]?: Kept<F[Name]> };
