import { formatQuantity } from '../../base/quantity.js';
import { describe, type Requirements } from './requirements.js';
import { hasLabels, isOffered, type Option, type Template } from './template.js';

type Amounts = ReadonlyMap<string, number>;

interface Verdict {
  readonly meets: boolean;
  readonly fits: boolean;
  readonly isOffered: boolean;
}

function spell(amounts: Amounts): string {
  const entries = [...amounts].map(([name, units]) => {
    const thousandths = BigInt(units) * (name === 'cpu' ? 1n : 1000n);
    return [name, formatQuantity(thousandths, /memory|storage/.test(name) ? 'binary' : 'decimal')];
  });
  return JSON.stringify(Object.fromEntries(entries.sort()));
}

/** The requests with the DaemonSets', which may differ between types. */
function resourcesIn(options: readonly Option[], requests: Amounts): string {
  const overheads = [...new Set(options.map(({ overhead }) => overhead.requests))];
  const names = new Set([...requests.keys(), ...overheads.flatMap((overhead) => [...overhead.keys()])]);
  const [least, most] = [Math.min, Math.max].map((pick) => {
    const overheadOf = (name: string): number =>
      overheads.length === 0 ? 0 : pick(...overheads.map((overhead) => overhead.get(name) ?? 0));
    return spell(new Map([...names].map((name) => [name, (requests.get(name) ?? 0) + overheadOf(name)])));
  });
  return least === most ? (least ?? '') : `min=${least ?? ''}, max=${most ?? ''}`;
}

function causeOf(verdicts: readonly Verdict[]): string {
  const [meets, fits, offered] = (['meets', 'fits', 'isOffered'] as const).map((test) =>
    verdicts.some((it) => it[test]),
  );
  const lacks = [
    ...(meets ? [] : ['met the scheduling requirements']),
    ...(fits ? [] : ['had enough resources']),
    ...(offered ? [] : ['had a required offering']),
  ];
  if (lacks.length > 1) return lacks.join(' or ');
  if (!meets) return 'met all requirements';
  if (!fits) return 'has enough resources';
  if (!offered) return 'has the required offering';
  if (verdicts.some((it) => it.fits && it.isOffered)) {
    return 'which had enough resources and the required offering met the scheduling requirements';
  }
  return verdicts.some((it) => it.meets && it.isOffered)
    ? 'which met the scheduling requirements and the required offering had the required resources'
    : 'met the requirements/resources/offering tuple';
}

/** Why no type is left. Mirrors InstanceTypeFilterError in scheduling/nodeclaim.go. */
export function whyNoType(
  template: Template,
  options: readonly Option[],
  requirements: Requirements,
  requests: Amounts,
  short: readonly string[],
): string {
  const [onTypes, markets] = [template.offer.onTypes(requirements), template.offer.marketsFor(requirements)];
  const verdicts = options.map(({ machine, index }): Verdict => {
    const hasOffering = isOffered(machine, markets);
    const hasRoom = [...requests].every(([name, amount]) => amount <= (template.room(name)[index] ?? 0));
    return { meets: hasLabels(machine, onTypes), fits: hasRoom && hasOffering, isOffered: hasOffering };
  });
  const cause =
    short.length > 0
      ? `minValues requirement is not met for label(s) (label(s)=[${short.join(' ')}])`
      : `no instance type ${causeOf(verdicts)}`;
  return `${cause}, requirements=${describe(requirements)}, resources=${resourcesIn(options, requests)}`;
}
