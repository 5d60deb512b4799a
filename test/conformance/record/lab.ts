import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Kind,
  KINDS,
  type KubeObject,
  type NodeObject,
  type PersistentVolumeClaim,
  type PodObject,
} from '../../../src/engine/kubernetes/index.js';
import { type ApiClient, ApiError, type ListScope, type ObjectAddress } from '../../support/kubernetes/api-client.js';
import { ControlPlane } from '../../support/kubernetes/control-plane.js';
import type { Kubelets } from '../../support/kubernetes/kubelets.js';
import { until } from '../../support/kubernetes/wait.js';
import { draft, HOSTNAME, ZONE } from '../generate/objects.js';
import type { Snapshot } from '../recording.js';
import { instanceOf, keyOf } from './pod-states.js';

/** No custom kind is installed. */
const BUILT_IN_KINDS = (Object.keys(KINDS) as Kind[]).filter((kind) => !kind.includes('.'));
/** Versions before v1.34 do not serve resource claims. */
const KINDS_WITHOUT_DEVICES = BUILT_IN_KINDS.filter((kind) => KINDS[kind].group !== 'resource.k8s.io');

interface Event {
  readonly involvedObject: { readonly name: string; readonly namespace: string };
  readonly message: string;
}

/** A control plane with its controllers, and stand-ins for the kubelets and for a volume provisioner. */
export class Lab {
  readonly api: ApiClient;
  readonly kubelets: Kubelets;
  /** The controllers' FailedCreate events, oldest first. */
  readonly failedCreations: Event[] = [];
  /** The pods whose resource claims the API server has refused. */
  readonly withoutClaims = new Set<string>();
  /** Claims that are left waiting for their volume. */
  isStalled: (claim: PersistentVolumeClaim) => boolean = () => false;
  private readonly provisioned = new Set<string | undefined>();

  private constructor(
    readonly plane: ControlPlane,
    private readonly builtIn: ReadonlySet<string | undefined>,
    private readonly kinds: readonly Kind[],
  ) {
    this.api = plane.api;
    this.kubelets = plane.startKubelets();
    plane.startControllers(kinds.includes('ResourceClaim') ? ['resourceclaim-controller'] : []);
    const onClaimEvent = (_type: string, { involvedObject, message }: Event): unknown =>
      message.includes('exceeded quota') && this.withoutClaims.add(keyOf({ metadata: involvedObject }));
    this.api.watch<Event>('events', onClaimEvent, 'reason=FailedResourceClaimCreation');
    const onEvent = (type: string, event: Event): unknown => type !== 'DELETED' && this.failedCreations.push(event);
    this.api.watch<Event>('events', onEvent, 'reason=FailedCreate');
    this.api.watch<PersistentVolumeClaim>('persistentvolumeclaims', (type, claim) => {
      if (type !== 'DELETED') this.api.inBackground(this.provision(claim));
    });
  }

  static async start(
    flags: readonly string[] = [],
    gates: Readonly<Record<string, boolean>> = {},
    hasDevices = false,
  ): Promise<Lab> {
    const plane = await ControlPlane.start(flags, gates);
    await until('the API service', async () => (await plane.api.list('Service')).length > 0);
    const kinds = hasDevices ? BUILT_IN_KINDS : KINDS_WITHOUT_DEVICES;
    return new Lab(plane, new Set((await listAll(plane.api, kinds)).map(({ metadata }) => metadata.uid)), kinds);
  }

  podsOf({ metadata }: ObjectAddress): PodObject[] {
    return [...this.kubelets.pods.values()].filter(
      (pod) => pod.metadata.namespace === metadata.namespace && instanceOf(pod) === metadata.name,
    );
  }

  /** The latest refusal of one of a workload's pods. */
  refusalOf({ metadata }: ObjectAddress): string | undefined {
    const own = new RegExp(`^${metadata.name}(-(?!ahead)\\w+)?$`);
    return this.failedCreations
      .findLast(
        ({ involvedObject }) => involvedObject.namespace === metadata.namespace && own.test(involvedObject.name),
      )
      ?.message.replace(/^.*?(Error creating|failed error): /, '');
  }

  /** All objects, or those of one timed scenario, once the controllers have stopped changing them. */
  async snapshot(scenario?: string): Promise<{ snapshot: Snapshot; takenAt: string }> {
    let previous = '';
    let lagging: string[] = [];
    const items = await until('the cluster to settle', async () => {
      await sleep(previous ? 300 : 100);
      const objects = await listAll(this.api, this.kinds, scenario);
      const before = previous;
      previous = JSON.stringify(objects);
      lagging = objects.filter((object) => !isReconciled(object, objects)).map((object) => JSON.stringify(object));
      return previous === before && lagging.length === 0 && objects;
    }).catch((cause: unknown) => {
      throw lagging.length > 0 ? new Error(`No controller reconciled ${lagging.join(', ')}`, { cause }) : cause;
    });
    return { snapshot: { apiVersion: 'v1', kind: 'List', items }, takenAt: new Date().toISOString() };
  }

  /** Deletes everything but the namespaces, for the next scenario. */
  async clear(): Promise<void> {
    await until('an empty cluster', async () => {
      const objects = await listAll(this.api, this.kinds);
      const left = objects.filter(({ kind, metadata }) => kind !== 'Namespace' && !this.builtIn.has(metadata.uid));
      await Promise.all(left.map((object) => this.discard(object)));
      return left.length === 0;
    });
    this.failedCreations.length = 0;
    this.withoutClaims.clear();
  }

  private async discard(object: KubeObject): Promise<void> {
    await this.api.remove(object, { gracePeriodSeconds: 0 });
    if (!object.metadata.finalizers) return;
    await this.api.patch(object, { metadata: { finalizers: null } }).catch((error: unknown) => {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
    });
  }

  /** Makes a volume in the zone of the node that the scheduler chose, or on that node if it has no zone. */
  private async provision(claim: PersistentVolumeClaim): Promise<void> {
    const { name, namespace, uid, annotations } = claim.metadata;
    const nodeName = annotations?.['volume.kubernetes.io/selected-node'];
    const driver = annotations?.['volume.kubernetes.io/storage-provisioner'];
    if (!nodeName || !driver || this.provisioned.has(uid) || this.isStalled(claim)) return;
    this.provisioned.add(uid);

    const { labels = {} } = (await this.api.get<NodeObject>(draft('v1', 'Node', { name: nodeName }))).metadata;
    const key = labels[ZONE] ? ZONE : HOSTNAME;
    const { accessModes, storageClassName, volumeMode, resources } = claim.spec;
    const spec = {
      ...{ accessModes, storageClassName, volumeMode, capacity: resources?.requests },
      csi: { driver, volumeHandle: uid },
      claimRef: { name, namespace, uid },
      nodeAffinity: {
        required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values: [labels[key]] }] }] },
      },
    };
    await this.api.create(
      draft('v1', 'PersistentVolume', { name: `pvc-${uid}`, labels: { scenario: namespace } }, { spec }),
    );
  }
}

async function listAll(api: ApiClient, kinds: readonly Kind[], scenario?: string): Promise<KubeObject[]> {
  const scopeOf = (kind: Kind): ListScope => {
    if (!scenario || kind.endsWith('Class')) return {};
    return KINDS[kind].namespaced ? { namespace: scenario } : { labelSelector: `scenario=${scenario}` };
  };
  return (await Promise.all(kinds.map((kind) => api.list(kind, scopeOf(kind))))).flat();
}

function isReconciled(object: KubeObject, all: readonly KubeObject[]): boolean {
  switch (object.kind) {
    case 'ResourceQuota':
      return Object.keys(object.status?.used ?? {}).length === Object.keys(object.spec?.hard ?? {}).length;
    case 'PodDisruptionBudget':
      return 'conditions' in (object.status ?? {});
    case 'PersistentVolume':
      return object.status?.phase !== 'Pending';
    case 'PersistentVolumeClaim':
      return !object.spec.volumeName || object.status?.phase !== 'Pending';
    case 'ResourceClaim': {
      const { allocation, reservedFor = [] } = object.status ?? {};
      const users = [...reservedFor, ...(object.metadata.ownerReferences ?? [])];
      const exists = (name?: string): boolean =>
        all.some(({ kind, metadata }) => kind === 'Pod' && metadata.name === name);
      return users.every(({ name }) => exists(name)) && (!allocation || reservedFor.length > 0);
    }
    case 'Node':
      return !object.spec?.unschedulable || !!object.spec.taints?.some(({ key }) => key.endsWith('/unschedulable'));
    default:
      return true;
  }
}
