import type { WorkloadRef, WorkloadTarget } from '../contract/common.js';
import { InputError } from '../base/input-error.js';
import { getOrCreate } from '../base/collections.js';
import type { Journal } from './journal.js';
import type { WorkloadKind } from './workload-kinds/workload-kind.js';
import { Controller, Workload, workloadKey } from './workload.js';

export function isTarget(target: WorkloadTarget, ref: WorkloadRef): boolean {
  return (
    target.name === ref.name &&
    target.namespace === ref.namespace &&
    target.kind.toLowerCase() === ref.kind.toLowerCase() &&
    (target.group ?? ref.group) === ref.group
  );
}

export class WorkloadTable {
  private readonly byNamespace = new Map<string, Map<string, Workload>>();
  private readonly daemonSetControllers = new Set<Controller>();

  constructor(private readonly journal: Journal) {}

  get all(): Workload[] {
    return [...this.byNamespace.keys()].flatMap((namespace) => this.inNamespace(namespace));
  }

  get daemonSets(): Controller[] {
    return [...this.daemonSetControllers].filter((controller) => controller.exists);
  }

  inNamespace(namespace: string): Workload[] {
    return [...(this.byNamespace.get(namespace)?.values() ?? [])].filter((workload) => !workload.deleted);
  }

  find(ref: WorkloadRef): Workload | undefined {
    const workload = this.byNamespace.get(ref.namespace)?.get(workloadKey(ref));
    return workload?.deleted === false ? workload : undefined;
  }

  /** `path` names the request field, for the error. */
  require(target: WorkloadTarget, path: string): Workload {
    const workload = this.inNamespace(target.namespace).find(({ ref }) => isTarget(target, ref));
    if (workload !== undefined) return workload;
    const message = `The snapshot has no ${target.kind} "${target.name}" in the namespace "${target.namespace}"`;
    throw InputError.at('WORKLOAD_NOT_FOUND', path, message);
  }

  findOrAdd(ref: WorkloadRef): Workload {
    const known = this.find(ref);
    if (known) return known;
    const workload = new Workload(ref);
    const neighbours = getOrCreate(this.byNamespace, ref.namespace, () => {
      this.journal.onRevert(() => this.byNamespace.delete(ref.namespace));
      return new Map<string, Workload>();
    });
    this.journal.put(neighbours, workloadKey(ref), workload);
    return workload;
  }

  /** The new controller becomes the workload's current one. */
  addController(workload: Workload, type: WorkloadKind, name: string): Controller {
    const controller = new Controller(type, name, workload);
    this.journal.set(workload, 'controllers', [...workload.controllers, controller]);
    this.journal.set(workload, 'current', controller);
    if (type.perNode) this.journal.add(this.daemonSetControllers, controller);
    return controller;
  }
}
