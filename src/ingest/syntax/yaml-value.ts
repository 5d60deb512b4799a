import {
  boolYaml11Tag,
  CORE_SCHEMA,
  defineScalarTag,
  intYaml11Tag,
  loadAll,
  mergeTag,
  NOT_RESOLVED,
  YAMLException,
} from 'js-yaml';
import { InputError } from '../../engine/base/input-error.js';
import { nestedTooDeep } from '../limits.js';
import type { ParseContext } from './source.js';

/** kubectl reads integers as YAML 1.1 does, except that `12:30` is text and `0o644` is octal. */
const kubectlIntTag = defineScalarTag<number>(intYaml11Tag.tagName, {
  ...intYaml11Tag,
  resolve: (source, isExplicit, tagName) =>
    source.includes(':') ? NOT_RESOLVED : intYaml11Tag.resolve(source.replace(/^0o/, '0'), isExplicit, tagName),
});
const KUBECTL_SCHEMA = CORE_SCHEMA.withTags(boolYaml11Tag, kubectlIntTag, mergeTag);

export interface YamlContext extends ParseContext {
  /** Told of the first key that stands twice in a mapping, whose last value then wins. Without it that is an error. */
  onDuplicateKey?(place: string): void;
}

export interface YamlValue {
  readonly value: unknown;
  /** A lower bound on the values that aliases added. */
  readonly aliasNodes: number;
}

/** One YAML document as kubectl reads it, with aliases that are known to expand within the limits. */
export function parseYaml(text: string, context: YamlContext): YamlValue {
  const value = load(text, context, false);
  if (!text.includes('*')) return { value, aliasNodes: 0 };
  // Written out, a document has no more values than characters.
  const nodes = countNodes(value, text.length + context.limits.maxAliasNodes, context);
  return { value, aliasNodes: Math.max(0, nodes - text.length) };
}

/** What a scalar without quotes stands for. */
export function plainScalar(text: string): unknown {
  return KUBECTL_SCHEMA.resolveImplicitScalarTag(text).value;
}

/** The parser's strings are slices, each of which would keep its whole stretch of the dump in memory. */
export function detach<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value ?? null)) as Value;
}

function load(text: string, context: YamlContext, lastKeyWins: boolean): unknown {
  const { maxDepth, maxAliasNodes } = context.limits;
  try {
    return loadAll(text, { schema: KUBECTL_SCHEMA, json: lastKeyWins, maxDepth, maxTotalMergeKeys: maxAliasNodes })[0];
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (lastKeyWins || context.onDuplicateKey === undefined || !error.reason.startsWith('duplicated mapping key')) {
      throw explainYamlError(error, context);
    }
    context.onDuplicateKey(context.place(error.mark?.position ?? 0));
    return load(text, context, true);
  }
}

export function explainYamlError({ reason, mark }: YAMLException, context: ParseContext): InputError {
  const place = context.place(mark?.position ?? 0);
  if (reason.includes('maxDepth')) return nestedTooDeep(place, context.limits);
  if (reason.includes('maxTotalMergeKeys')) return aliasesTooLarge(place, context);
  // An unquoted password that starts with * or ! reads as an alias or a tag, which the parser's message would repeat.
  const cause = /alias|tag/.test(reason) ? reason.replace(/(?: "| !<|: ).*/s, '') : reason;
  const advice =
    mark?.buffer.includes('\u00a0') === true ? '. It has non-breaking spaces, as text from a web page may' : '';
  return InputError.at('INVALID_YAML', place, `This is not valid YAML: ${cause}${advice}`);
}

export function aliasesTooLarge(place: string, { limits }: ParseContext): InputError {
  const message = `YAML aliases expand to more than ${limits.maxAliasNodes} values`;
  return InputError.at('ALIAS_EXPANSION_TOO_LARGE', place, message);
}

/** Counts values as if aliases were written out, and gives up at the limits. Long texts count as many. */
export function countNodes(root: unknown, most: number, context: ParseContext): number {
  let nodes = 0;
  const visit = (value: unknown, depth: number): void => {
    nodes += typeof value === 'string' ? 1 + (value.length >> 6) : 1;
    if (nodes > most) throw aliasesTooLarge(context.place(0), context);
    if (typeof value !== 'object' || value === null) return;
    if (depth > context.limits.maxDepth) throw nestedTooDeep(context.place(0), context.limits);
    for (const [key, child] of Object.entries(value)) {
      nodes += key.length >> 6;
      visit(child, depth + 1);
    }
  };
  visit(root, 1);
  return nodes;
}
