import { Readable } from 'node:stream';
import type { Warning } from '../../engine/contract/common.js';
import { KINDS, type Kind } from '../../engine/kubernetes/index.js';
import { ALL_KINDS, type DumpFile } from '../../ingest/index.js';
import { isList, textAt, valueAt } from '../../ingest/values.js';
import { number } from '../output/words.js';
import type { Session } from '../session.js';
import type { KubernetesApi } from './kubernetes-api.js';

const FORBIDDEN = 403;
const NOT_FOUND = 404;
const EXPIRED = 410;

/** Lists every kind that a snapshot keeps, page by page. */
export class LiveCluster {
  readonly warnings: Warning[] = [];

  private constructor(
    private readonly api: KubernetesApi,
    private readonly session: Session,
    readonly version: string | undefined,
    /** The preferred version of each API group, such as `apps/v1`. */
    private readonly groupVersions: ReadonlyMap<string, string>,
  ) {}

  static async open(api: KubernetesApi, session: Session): Promise<LiveCluster> {
    session.progress(`Connecting to ${api.address}…`);
    const discovery = await api.get('/apis');
    const groups = valueAt(discovery.content, 'groups');
    if (!isList(groups)) throw api.failure('list the API groups', discovery);
    const groupVersions = new Map(
      groups.map((group) => [textAt(group, 'name') ?? '', textAt(group, 'preferredVersion', 'groupVersion') ?? '']),
    );
    const version = textAt((await api.get('/version')).content, 'gitVersion');
    return new LiveCluster(api, session, version, groupVersions);
  }

  /** The kinds of the groups that the cluster does not serve, of which there can be no objects. */
  get unservedKinds(): Kind[] {
    return ALL_KINDS.filter((kind) => KINDS[kind].group !== '' && !this.groupVersions.has(KINDS[kind].group));
  }

  async *pages(pageSize: number): AsyncGenerator<DumpFile> {
    const { unservedKinds } = this;
    for (const kind of ALL_KINDS) if (!unservedKinds.includes(kind)) yield* this.pagesOf(kind, pageSize);
  }

  private async *pagesOf(kind: Kind, pageSize: number): AsyncGenerator<DumpFile> {
    const { group, plural } = KINDS[kind];
    const root = group === '' ? '/api/v1' : `/apis/${this.groupVersions.get(group) ?? ''}`;
    let listed = 0;
    let next: string | undefined = '';
    while (next !== undefined) {
      this.session.progress(`Listing ${plural}… ${listed > 0 ? number(listed) : ''}`);
      const reply = await this.api.get(`${root}/${plural}?limit=${pageSize}&continue=${encodeURIComponent(next)}`);
      const isUnlistable = next === '' && kind !== 'Node' && [FORBIDDEN, NOT_FOUND].includes(reply.status);
      if (isUnlistable) {
        this.warnOfUnlisted(kind, reply.status);
        return;
      }
      next = textAt(reply.content, 'metadata', 'continue');
      // A listing that outlasts its revision is offered a token that goes on from a newer one.
      if (reply.status === EXPIRED && next !== undefined) continue;
      const items = valueAt(reply.content, 'items');
      if (reply.status !== 200 || items === undefined) throw this.api.failure(`list ${plural}`, reply);
      listed += isList(items) ? items.length : 0;
      yield { name: plural, content: Readable.from([reply.body]) };
    }
  }

  private warnOfUnlisted(kind: Kind, status: number): void {
    const cause = status === FORBIDDEN ? 'This account may not list' : 'The cluster does not serve';
    const message = `${cause} ${KINDS[kind].plural}. An answer that they could change will say so.`;
    this.warnings.push({ code: 'KIND_NOT_LISTED', severity: 'WARNING', subject: kind, message });
  }
}
