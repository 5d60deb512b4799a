/** How likely a pod is to use each family of rules. With all of them at once, nearly nothing would fit anywhere. */
export interface Theme {
  readonly name: string;
  readonly nodeRules: number;
  readonly podRules: number;
  readonly volumes: number;
  readonly policies: number;
  readonly priorities: number;
  readonly profile: number;
  /** Whether nodes are small and alike, so that pods must preempt and the later tie-breaks decide. */
  readonly crowded: boolean;
}

const MIXED = { nodeRules: 0.2, podRules: 0.2, volumes: 0.1, policies: 0.2, priorities: 0.3, profile: 0.3 };

export const THEMES: readonly Theme[] = [
  { ...MIXED, name: 'mixed', crowded: false },
  { ...MIXED, name: 'nodes', nodeRules: 0.45, podRules: 0.05, crowded: false },
  { ...MIXED, name: 'topology', nodeRules: 0.12, podRules: 0.5, volumes: 0, crowded: false },
  { ...MIXED, name: 'storage', nodeRules: 0.05, podRules: 0.05, volumes: 0.9, crowded: false },
  { ...MIXED, name: 'admission', nodeRules: 0.05, podRules: 0.15, policies: 0.9, priorities: 0.5, crowded: false },
  { ...MIXED, name: 'preemption', nodeRules: 0.05, podRules: 0.12, policies: 0, priorities: 0.9, crowded: true },
  { ...MIXED, name: 'profiles', nodeRules: 0.12, policies: 0, profile: 1, crowded: false },
];
