import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { getOrCreate } from '../engine/base/collections.js';
import { architecture, type ProviderName } from '../engine/contract/providers.js';
import type { PublishedType, TypeTable, TypeTables } from '../engine/inputs.js';
import { packageFile } from './package.js';

const numberOrNull = z
  .string()
  .optional()
  .transform((cell) => (cell ? Number(cell) : null));

const row = z
  .object({
    type: z.string(),
    vcpu: z.coerce.number(),
    memory_mib: z.coerce.number(),
    arch: architecture,
    gpus: z.coerce.number(),
    gpu_vendor: z.string(),
    enis: numberOrNull,
    ips_per_eni: numberOrNull,
    hourly_price: numberOrNull,
    spot_price: numberOrNull,
  })
  .transform((cells) => ({
    name: cells.type,
    vcpu: cells.vcpu,
    memory: cells.memory_mib * 2 ** 20,
    architecture: cells.arch,
    gpus: cells.gpus,
    gpuResource: cells.gpu_vendor === '' ? null : `${cells.gpu_vendor}.com/gpu`,
    enis: cells.enis,
    ipsPerEni: cells.ips_per_eni,
    onDemandPrice: cells.hourly_price,
    spotPrice: cells.spot_price,
  }));

const priceLists = z.record(
  z.string(),
  z.object({ source: z.string(), currency: z.string(), region: z.string(), date: z.string() }),
);

const read = (file: string): string => readFileSync(packageFile(`catalogues/${file}`), 'utf8');

function readTable(provider: ProviderName): TypeTable {
  const lines = parse<Record<string, string>>(read(`${provider.toLowerCase()}.csv`), { columns: true, comment: '#' });
  const types = lines.map((cells): PublishedType => ({ ...row.parse(cells), cells }));
  return {
    types: new Map(types.map((type) => [type.name, type])),
    priceList: priceLists.parse(JSON.parse(read('price-lists.json')))[provider] ?? null,
  };
}

const tables = new Map<ProviderName, TypeTable>();

/** The tables in `catalogues/`. Each is read when it is first asked for. */
export const shippedTables: TypeTables = (provider) => getOrCreate(tables, provider, () => readTable(provider));
