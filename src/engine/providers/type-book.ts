import { groupBy } from '../base/collections.js';
import type { InstanceType } from '../contract/providers.js';
import type { InstanceTypeSettings } from '../contract/settings.js';
import type { PublishedType, TypeTable } from '../inputs.js';
import type { Labels } from '../kubernetes/index.js';
import { amendType, plainType } from './instance-type.js';
import { ARCH_LABEL, INSTANCE_TYPE_LABEL } from './node-facts.js';
import type { Provider, ProviderContext, Quote, TypeLookup } from './provider.js';

/** The instance types of one cluster: its provider's table and quotes, as its settings amend them. Reads on demand. */
export class TypeBook implements TypeLookup {
  private readonly entries: ReadonlyMap<string, InstanceTypeSettings>;
  private quotesByType: ReadonlyMap<string, readonly Quote[]> | undefined;

  constructor(
    readonly provider: Provider | null,
    private readonly context: ProviderContext,
  ) {
    this.entries = new Map(context.settings.instanceTypes?.map((entry) => [entry.name, entry]));
  }

  get table(): TypeTable | null {
    return this.provider && this.context.tables(this.provider.name);
  }

  get quotes(): ReadonlyMap<string, readonly Quote[]> {
    const reply = this.context.settings.pricing?.quotes;
    this.quotesByType ??= groupBy((reply && this.provider?.readQuotes?.(reply)) ?? [], ({ type }) => type.name);
    return this.quotesByType;
  }

  names(): string[] {
    return [...new Set([...(this.table?.types.keys() ?? []), ...this.quotes.keys(), ...this.entries.keys()])];
  }

  published(name: string): PublishedType | undefined {
    return this.table?.types.get(name);
  }

  /** What the settings say of the type. */
  entry(name: string): InstanceTypeSettings | undefined {
    return this.entries.get(name);
  }

  /** Without a price: that is for the `PriceBook`. */
  find(name: string): InstanceType | null {
    const type = amendType(this.unamended(name), this.entry(name));
    return type && { ...type, family: this.provider?.familyOf(name) ?? type.family };
  }

  /** The type as the provider knows it. */
  unamended(name: string): InstanceType | null {
    const published = this.published(name);
    if (published !== undefined) {
      const { cells, onDemandPrice, spotPrice, ...size } = published;
      return plainType(size, 'TABLE');
    }
    const [quote] = this.quotes.get(name) ?? [];
    if (quote !== undefined) return plainType(quote.type, 'SETTINGS');
    const guess = this.provider?.guessSize?.(name);
    return guess ? plainType({ name, ...guess }, 'NAME') : null;
  }

  /** The labels that the provider, or its Karpenter, derives from the type. */
  derivedLabels(type: InstanceType): Labels {
    return this.provider?.labelsOf?.(type, this.published(type.name)?.cells ?? {}) ?? {};
  }

  /** The labels that every node of the type has. */
  ownLabels({ name, architecture }: InstanceType): Labels {
    return { [INSTANCE_TYPE_LABEL]: name, [ARCH_LABEL]: architecture, ...this.entry(name)?.labels };
  }
}
