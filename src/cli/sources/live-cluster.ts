import { Readable } from 'node:stream';
import type { Warning } from '../../engine/contract/common.js';
import { CLUSTER_AUTOSCALER_IMAGE } from '../../engine/kubernetes/custom/cluster-autoscaler.js';
import { isCustomKind, KINDS, plainKind, type Kind } from '../../engine/kubernetes/index.js';
import { ALL_KINDS, type DumpFile } from '../../ingest/index.js';
import { stableApiVersion } from '../../ingest/kind-names.js';
import { isList, textAt, valueAt } from '../../ingest/values.js';
import { number } from '../output/words.js';
import type { Session } from '../session.js';
import type { KubernetesApi, Reply } from './kubernetes-api.js';

const OK = 200;
const FORBIDDEN = 403;
const NOT_FOUND = 404;
const EXPIRED = 410;
const SERVER_ERROR = 500;

/** Lists every kind that a snapshot keeps, page by page. */
export class LiveCluster {
  readonly warnings: Warning[] = [];
  /** Where cluster-autoscaler may keep its ConfigMaps: it is either the cloud's, or one of the Deployments. */
  private readonly autoscalerNamespaces = new Set(['kube-system']);

  private constructor(
    private readonly api: KubernetesApi,
    private readonly session: Session,
    readonly version: string | undefined,
    /** The versions of each API group, such as `apps/v1`, the preferred one first. */
    private readonly groupVersions: ReadonlyMap<string, readonly string[]>,
  ) {}

  static async open(api: KubernetesApi, session: Session): Promise<LiveCluster> {
    session.progress(`Connecting to ${api.address}…`);
    const discovery = await api.get('/apis');
    const groups = valueAt(discovery.content, 'groups');
    if (!isList(groups)) throw api.failure('list the API groups', discovery);
    const groupVersions = new Map(groups.map((group) => [textAt(group, 'name') ?? '', versionsOf(group)]));
    const version = textAt((await api.get('/version')).content, 'gitVersion');
    return new LiveCluster(api, session, version, groupVersions);
  }

  async *pages(pageSize: number): AsyncGenerator<DumpFile> {
    for (const kind of ALL_KINDS) {
      const { names } = KINDS[kind];
      yield* names ? this.objectsNamed(kind, names) : this.pagesOf(kind, pageSize);
    }
  }

  private async *objectsNamed(kind: Kind, names: readonly string[]): AsyncGenerator<DumpFile> {
    const { plural } = KINDS[kind];
    const items: unknown[] = [];
    let isRefused = false;
    for (const namespace of this.autoscalerNamespaces) {
      for (const name of names) {
        const reply = await this.api.get(`/api/v1/namespaces/${encodeURIComponent(namespace)}/${plural}/${name}`);
        if (reply.status === OK) items.push(reply.content);
        else if (reply.status === FORBIDDEN) isRefused = true;
        else if (reply.status !== NOT_FOUND) throw this.api.failure(`get ${name}`, reply);
      }
    }
    if (isRefused) {
      const message = `This account may not get the ${plural} ${names.join(' and ')}, so cluster-autoscaler may be missed.`;
      this.warnings.push({ code: 'KIND_NOT_LISTED', severity: 'WARNING', subject: kind, message });
      if (items.length === 0) return;
    }
    const list = { apiVersion: stableApiVersion(kind), kind: `${kind}List`, items };
    yield { name: plural, content: Readable.from([Buffer.from(JSON.stringify(list))]) };
  }

  private noteAutoscaler(deployment: unknown): void {
    const containers = valueAt(deployment, 'spec', 'template', 'spec', 'containers');
    const namespace = textAt(deployment, 'metadata', 'namespace');
    const isAutoscaler = (container: unknown): boolean =>
      CLUSTER_AUTOSCALER_IMAGE.test(textAt(container, 'image') ?? '');
    if (namespace && isList(containers) && containers.some(isAutoscaler)) this.autoscalerNamespaces.add(namespace);
  }

  private async *pagesOf(kind: Kind, pageSize: number): AsyncGenerator<DumpFile> {
    const { group, plural } = KINDS[kind];
    for (const root of this.rootsOf(kind)) {
      this.session.progress(`Listing ${plural}…`);
      const path = `${root}/${plural}?limit=${pageSize}&continue=`;
      const first = await this.api.get(path);
      if (first.status === NOT_FOUND && group !== '') continue;
      const obstacle = obstacleIn(first, kind);
      if (obstacle === undefined) yield* this.pagesFrom(first, path, plural);
      else this.warnOfUnlisted(kind, obstacle);
      return;
    }
    // A kind that the cluster does not serve has no objects, which is not the same as not knowing them.
    const none = { apiVersion: stableApiVersion(kind), kind: `${plainKind(kind)}List`, items: [] };
    yield { name: plural, content: Readable.from([Buffer.from(JSON.stringify(none))]) };
  }

  /** A group need not serve each of its kinds in each version. The version that Stowage reads best comes first. */
  private rootsOf(kind: Kind): string[] {
    const { group } = KINDS[kind];
    if (group === '') return ['/api/v1'];
    const served = this.groupVersions.get(group) ?? [];
    const best = served.filter((version) => version === stableApiVersion(kind));
    return [...new Set([...best, ...served])].map((version) => `/apis/${version}`);
  }

  private async *pagesFrom(first: Reply, path: string, plural: string): AsyncGenerator<DumpFile> {
    let listed = 0;
    for (let reply = first; ;) {
      const next = textAt(reply.content, 'metadata', 'continue');
      // A listing that outlasts its revision is offered a token that goes on from a newer one.
      if (reply.status !== EXPIRED || next === undefined) {
        const items = valueAt(reply.content, 'items');
        if (reply.status !== OK || items === undefined) throw this.api.failure(`list ${plural}`, reply);
        listed += isList(items) ? items.length : 0;
        if (plural === KINDS.Deployment.plural && isList(items)) for (const item of items) this.noteAutoscaler(item);
        yield { name: plural, content: Readable.from([reply.body]) };
      }
      if (next === undefined) return;
      this.session.progress(`Listing ${plural}… ${number(listed)}`);
      reply = await this.api.get(path + encodeURIComponent(next));
    }
  }

  private warnOfUnlisted(kind: Kind, obstacle: string): void {
    const message = `${obstacle} ${KINDS[kind].plural}. An answer that they could change will say so.`;
    this.warnings.push({ code: 'KIND_NOT_LISTED', severity: 'WARNING', subject: kind, message });
  }
}

function versionsOf(group: unknown): string[] {
  const versions = valueAt(group, 'versions');
  const all = [valueAt(group, 'preferredVersion'), ...(isList(versions) ? versions : [])];
  return all.flatMap((version) => textAt(version, 'groupVersion') ?? []);
}

/** Why a kind cannot be listed, where the snapshot can do without it. */
function obstacleIn({ status }: Reply, kind: Kind): string | undefined {
  if (kind === 'Node') return undefined;
  if (status === FORBIDDEN) return 'This account may not list';
  if (status === NOT_FOUND) return 'The cluster does not serve';
  // An add-on's conversion webhook may be down for good, and must not end all snapshots.
  return status >= SERVER_ERROR && isCustomKind(kind) ? 'The cluster fails to list' : undefined;
}
