import { z } from 'zod';

export const hourlyPrice = z.number().min(0).max(1e9);

const CAPACITY_TYPES = ['on-demand', 'spot', 'reserved'] as const;
export type CapacityType = (typeof CAPACITY_TYPES)[number];

export function isCapacityType(text: string | undefined): text is CapacityType {
  return CAPACITY_TYPES.some((type) => type === text);
}

/** A string and not an enum, since GraphQL allows no hyphen in one. */
export const capacityType = z.string().refine(isCapacityType, 'Expected on-demand, spot or reserved');

export const priceSource = z
  .object({
    kind: z.enum(['REQUEST', 'SETTINGS', 'ACCOUNT', 'LIST']).meta({
      id: 'PriceSourceKind',
      description: "Who gave a price. ACCOUNT is the cloud's own quote, and LIST a list that ships with Stowage.",
    }),
    description: z.string().describe('The source, in words.'),
    currency: z.string().nullable().describe('Such as USD; null where the settings name none.'),
    region: z.string().nullable().describe("A list's region, which need not be the cluster's."),
    date: z.string().nullable().describe('The day on which a list was taken.'),
  })
  .meta({ id: 'PriceSource', description: 'Where prices come from.' });
export type PriceSource = z.output<typeof priceSource>;

/** What every answer with a price has. */
export const priceSources = z
  .array(priceSource)
  .default([])
  .describe('Where the prices in this answer come from. They are all in one currency.');

export const pricingSettings = z
  .strictObject({
    currency: z
      .string()
      .regex(/^[A-Z]{3}$/, 'Expected a currency code such as USD')
      .optional()
      .describe("The currency of the cluster's own prices. List prices fill their gaps only if they are in it too."),
    source: z
      .string()
      .min(1)
      .max(200)
      .optional()
      .describe("Where the settings' own prices come from, such as a contract. Answers name it in `priceSources`."),
    listPrices: z.boolean().optional().describe('False keeps the list prices that ship with Stowage out.'),
    quotes: z
      .record(z.string(), z.unknown())
      .optional()
      .describe("The cloud's own reply with types and prices. TKE: that of DescribeZoneInstanceConfigInfos."),
  })
  .meta({ id: 'PricingSettings', description: "Where the cluster's prices come from." });
