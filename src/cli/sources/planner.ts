import type { AnswerOf, QuestionName, RequestOf } from '../../engine/contract/catalog.js';

/** Whatever answers questions about one cluster: a server, or the engine on a dump. */
export interface Planner {
  /** The namespace of the kubeconfig context that named the cluster. */
  readonly defaultNamespace?: string | undefined;
  ask<Name extends QuestionName>(name: Name, request: RequestOf<Name>): Promise<AnswerOf<Name>>;
  /** Where a saved plan can be seen. */
  linkTo?(planId: string): string;
}
