import { existsSync } from 'node:fs';
import { z } from 'zod';
import { nearMiss } from '../engine/base/near-words.js';
import { clusterSettings } from '../engine/contract/settings.js';
import { asOverlay, NAMED_LISTS } from '../engine/contract/settings-patch.js';
import { type Fields, isFields, isList } from '../ingest/values.js';
import { fieldsOf, type Schema, unwrap } from '../server/platform/schema/inspect.js';
import { fromText } from '../server/platform/schema/parse.js';
import { readFields, STDIO } from './files.js';
import { listed } from './output/words.js';
import { CliError, type Session } from './session.js';

/** Where a key such as `nodePools.general.maxNodes` leads. */
interface Place {
  readonly steps: readonly string[];
  readonly schema: Schema;
}

/** One patch from several arguments, each of them KEY=VALUE, a file, or inline YAML. Later ones win. */
export async function readSettingsPatch(given: readonly string[], flag: string, session: Session): Promise<Fields> {
  const patches: Fields[] = [];
  for (const argument of given) {
    const [, key, text = ''] = /^([a-z]\w*(?:\.[^=\s]+)?)=(.*)$/is.exec(argument) ?? [];
    const isFile = key === undefined && argument !== STDIO && !argument.includes('{');
    if (isFile && !existsSync(argument)) {
      throw new CliError(`${flag} takes KEY=VALUE or a file, and there is no file at ${argument}`);
    }
    const place = isFile ? argument : flag;
    patches.push(key === undefined ? asOverlay(await readFields(argument, place, session)) : assignment(key, text));
  }
  return combined(patches);
}

/** The patch that gives a key this value; with null, that removes it. */
export function patchAt(steps: readonly string[], value: unknown): Fields {
  return steps.reduceRight((inner, step) => ({ [step]: inner }), value) as Fields;
}

export function combined(patches: readonly Fields[]): Fields {
  const all = new Map<string, unknown>();
  for (const [key, value] of patches.flatMap((patch) => Object.entries(patch))) {
    const earlier = all.get(key);
    all.set(key, isFields(earlier) && isFields(value) ? combined([earlier, value]) : value);
  }
  return Object.fromEntries(all);
}

export function stepsOf(key: string): readonly string[] {
  return placeOf(key.split('.'), clusterSettings, []).steps;
}

/** What settings have at a key; undefined if it is not set. */
export function settingAt(settings: unknown, steps: readonly string[]): unknown {
  return steps.reduce((holder, step) => {
    if (isList(holder)) return holder.find((entry) => isFields(entry) && entry.name === step);
    return isFields(holder) && Object.hasOwn(holder, step) ? holder[step] : undefined;
  }, settings);
}

/** The API shows what is not set as null. */
export function withoutUnset(value: unknown): unknown {
  if (isList(value)) return value.map(withoutUnset);
  if (!isFields(value)) return value;
  const present = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(present.map(([key, item]) => [key, withoutUnset(item)]));
}

/** The setting's own type decides what the text means, so that the version 1.30 does not become 1.3. */
function assignment(key: string, text: string): Fields {
  const { steps, schema } = placeOf(key.split('.'), clusterSettings, []);
  const { core } = unwrap(schema, 'input');
  if (core instanceof z.ZodObject && !text.startsWith('{')) {
    throw new CliError(
      `${key} takes no single value. End the key in ${listed([...fieldsIn(core).keys()], Infinity, 'or')}.`,
    );
  }
  const value =
    core instanceof z.ZodEnum
      ? core.options.find((option) => String(option).toUpperCase() === text.toUpperCase().replaceAll('-', '_'))
      : fromText(core instanceof z.ZodUnknown ? z.boolean() : core, text);
  return asOverlay(patchAt(steps, value ?? text));
}

/** Names have dots too, as `m6i.large` and label keys do, so the schema tells where each step ends. */
function placeOf(words: readonly string[], schema: Schema, steps: readonly string[]): Place {
  const [first, ...rest] = words;
  if (first === undefined) return { steps, schema };
  const { core } = unwrap(schema, 'input');
  if (core instanceof z.ZodRecord) {
    const isFreeForm = core.valueType instanceof z.ZodUnknown;
    return { steps: [...steps, ...(isFreeForm ? words : [words.join('.')])], schema: core.valueType };
  }
  if (core instanceof z.ZodArray && NAMED_LISTS.some((name) => name === steps.join('.'))) {
    const end = rest.findIndex((word) => fieldsIn(core.element).has(word));
    const length = end < 0 ? words.length : end + 1;
    return placeOf(words.slice(length), core.element, [...steps, words.slice(0, length).join('.')]);
  }
  const fields = fieldsIn(core);
  const field = fields.get(first);
  if (field !== undefined) return placeOf(rest, field, [...steps, first]);
  const near = nearMiss(first, fields.keys());
  const known =
    fields.size > 0 ? `Expected ${listed([...fields.keys()], Infinity, 'or')}.` : `Set ${steps.join('.')} whole.`;
  throw new CliError(`There is no setting ${[...steps, first].join('.')}. ${near ? `Did you mean ${near}?` : known}`);
}

function fieldsIn(schema: Schema): Map<string, Schema> {
  return new Map(schema instanceof z.ZodObject ? Object.entries(fieldsOf(schema)) : []);
}
