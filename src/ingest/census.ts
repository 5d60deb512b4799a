import type { Warning } from '../engine/contract/common.js';
import { InputError } from '../engine/base/input-error.js';
import { listed } from '../engine/base/words.js';
import type { Kind, KubeObject } from '../engine/kubernetes/index.js';
import { ALL_KINDS } from './kind-names.js';
import type { IngestLimits } from './limits.js';

const NAMED_IN_A_WARNING = 3;
/** Bounds the kinds that have no limit of their own. A pod seldom comes with more than a claim, a volume and an owner. */
const OBJECTS_A_POD = 5;

/** Keeps count of a dump's objects, and says what is odd about them as a whole. */
export class Census {
  /** The resource version of each object, by kind and then by namespace and name. */
  private readonly versions = new Map<Kind, Map<string, string>>();
  private total = 0;
  private readonly podsByNode = new Map<string, number>();
  private readonly kubeletVersions = new Set<string>();
  private readonly conflicts = new Set<string>();

  constructor(private readonly limits: IngestLimits) {}

  markListed(kind: Kind): Map<string, string> {
    let versions = this.versions.get(kind);
    if (versions === undefined) this.versions.set(kind, (versions = new Map<string, string>()));
    return versions;
  }

  /** False if the dump had this object before. */
  add(object: KubeObject, resourceVersion: string): boolean {
    const { name, namespace } = object.metadata;
    const key = namespace === undefined ? name : `${namespace}/${name}`;
    const versions = this.markListed(object.kind);
    const earlier = versions.get(key);
    if (earlier !== undefined) {
      if (earlier === '' || earlier !== resourceVersion) this.conflicts.add(`${object.kind}/${key}`);
      return false;
    }
    versions.set(key, resourceVersion);

    const { maxNodes, maxPods } = this.limits;
    if (object.kind === 'Pod') {
      if (versions.size > maxPods) throw tooMany('PODS', maxPods);
      const { nodeName } = object.spec;
      if (nodeName !== undefined) this.podsByNode.set(nodeName, (this.podsByNode.get(nodeName) ?? 0) + 1);
    } else if (object.kind === 'Node') {
      if (versions.size > maxNodes) throw tooMany('NODES', maxNodes);
      this.kubeletVersions.add(object.status?.nodeInfo?.kubeletVersion ?? '');
    }
    const maxObjects = (maxPods + maxNodes) * OBJECTS_A_POD;
    if (++this.total > maxObjects) throw tooMany('OBJECTS', maxObjects);
    return true;
  }

  get kinds(): Kind[] {
    return ALL_KINDS.filter((kind) => this.versions.has(kind));
  }

  get counts(): Partial<Record<Kind, number>> {
    return Object.fromEntries(this.kinds.map((kind) => [kind, this.versions.get(kind)?.size ?? 0]));
  }

  get newestKubeletVersion(): string | null {
    const versions = [...this.kubeletVersions].filter((version) => /^v?\d+\.\d+[\w.+-]{0,100}$/.test(version));
    return versions.sort(new Intl.Collator('en', { numeric: true }).compare).at(-1) ?? null;
  }

  get warnings(): Warning[] {
    const warnings: Warning[] = [];
    const unknownNodes = [...this.podsByNode].filter(([node]) => this.versions.get('Node')?.has(node) !== true);
    if (unknownNodes.length > 0) {
      const pods = unknownNodes.reduce((sum, [, count]) => sum + count, 0);
      const nodes = listed(
        unknownNodes.map(([node]) => node),
        NAMED_IN_A_WARNING,
      );
      const message = `The dump lacks the node of ${pods} of its pods, which take up room on no other: ${nodes}.`;
      warnings.push({ code: 'PODS_ON_UNKNOWN_NODES', severity: 'WARNING', subject: null, message });
    }
    if (this.conflicts.size > 0) {
      const message = `The dump has ${listed([...this.conflicts], NAMED_IN_A_WARNING)} twice, perhaps in two versions. The first was kept.`;
      warnings.push({ code: 'DUPLICATE_OBJECTS', severity: 'WARNING', subject: null, message });
    }
    return warnings;
  }
}

function tooMany(what: 'NODES' | 'PODS' | 'OBJECTS', limit: number): InputError {
  return InputError.at(`TOO_MANY_${what}`, '', `The dump has more than the limit of ${limit} ${what.toLowerCase()}`);
}
