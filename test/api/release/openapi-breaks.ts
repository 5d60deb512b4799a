/** A schema, in OpenAPI 3.0's dialect or 3.1's. */
interface Schema {
  readonly $ref?: string;
  readonly type?: string | string[];
  readonly nullable?: boolean;
  readonly allOf?: Schema[];
  readonly anyOf?: Schema[];
  readonly oneOf?: Schema[];
  readonly enum?: unknown[];
  readonly required?: string[];
  readonly properties?: Record<string, Schema>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly [keyword: string]: unknown;
}
type Content = Record<string, { schema?: Schema }>;
interface Operation {
  readonly operationId: string;
  readonly parameters?: { name: string; in: string; required?: boolean; schema?: Schema }[];
  readonly requestBody?: { required?: boolean; content: Content };
  readonly responses: Record<string, { content?: Content }>;
}
export interface OpenApi {
  readonly paths: Record<string, Record<string, Operation>>;
  readonly components: { schemas: Record<string, Schema> };
}
type Direction = 'request' | 'response';

const LOWER_BOUNDS = ['minimum', 'minLength', 'minItems'];
const UPPER_BOUNDS = ['maximum', 'maxLength', 'maxItems'];

/** Follows references and wrappers, so that all the ways to say "this, or null" look alike. */
function resolve(schema: Schema, document: OpenApi): Schema {
  if (JSON.stringify(schema.enum) === '[null]') return { type: ['null'] };
  const { $ref, allOf, anyOf, oneOf, ...own } = schema;
  const parts = $ref ? [document.components.schemas[$ref.replace(/.*\//, '')] ?? {}] : (allOf ?? anyOf ?? oneOf ?? []);
  const resolved = parts.map((part) => resolve(part, document));
  const types = [own.type ?? [], own.nullable ? 'null' : [], ...resolved.map(({ type = [] }) => type)].flat();
  const values = resolved.filter(({ type }) => String(type) !== 'null');
  return Object.assign({}, ...values, own, { type: [...new Set(types)], nullable: undefined });
}

/** Whether whatever has one of the types `given` also has one of `taken`. To name none is to allow all. */
function covers(taken: Schema, given: Schema): boolean {
  const [takes, gives] = [[taken.type ?? []].flat(), [given.type ?? []].flat()];
  if (takes.every((type) => type === 'null')) return true;
  const isTaken = (type: string) => takes.includes(type) || (type === 'integer' && takes.includes('number'));
  return gives.some((type) => type !== 'null') && gives.every(isTaken);
}

function* tightenings(was: Schema, is: Schema) {
  for (const key of LOWER_BOUNDS) if (Number(is[key] ?? -Infinity) > Number(was[key] ?? -Infinity)) yield key;
  for (const key of UPPER_BOUNDS) if (Number(is[key] ?? Infinity) < Number(was[key] ?? Infinity)) yield key;
  for (const key of ['pattern', 'format']) if (is[key] !== undefined && is[key] !== was[key]) yield key;
  if (is.enum && !was.enum) yield 'enum';
  if (was.default !== undefined && JSON.stringify(is.default) !== JSON.stringify(was.default)) yield 'default';
}

/** Parameters and bodies are compared as the fields of an object. */
function requestOf({ parameters = [], requestBody }: Operation): Schema {
  const named = parameters.map((parameter) => ({ ...parameter, name: `${parameter.in} ${parameter.name}` }));
  const body = { name: 'body', required: requestBody?.required, schema: bodyOf(requestBody?.content) };
  const fields = requestBody ? [...named, body] : named;
  return {
    properties: Object.fromEntries(fields.map(({ name, schema = {} }) => [name, schema])),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
  };
}

function bodyOf(content: Content = {}): Schema {
  return { properties: Object.fromEntries(Object.entries(content).map(([type, { schema = {} }]) => [type, schema])) };
}

function responsesOf({ responses }: Operation): Schema {
  const bodies = Object.entries(responses).map(([status, { content }]) => [status, bodyOf(content)]);
  return { properties: Object.fromEntries(bodies) };
}

/** What would fail for a client of `released`: a request may only take more, and a response only promise more. */
export function openApiBreaks(released: OpenApi, current: OpenApi): string[] {
  const compared = new Set<string>();

  function* compare(place: string, before: Schema, after: Schema, direction: Direction): Generator<string> {
    const [was, is] = [resolve(before, released), resolve(after, current)];
    const isRequest = direction === 'request';
    if (!(isRequest ? covers(is, was) : covers(was, is))) yield `${place} is of type ${is.type}, not ${was.type}`;
    if (isRequest) for (const key of tightenings(was, is)) yield `${place} has another ${key}`;
    for (const value of was.enum ?? []) {
      if (value !== null && is.enum && !is.enum.includes(value)) yield `${place} has lost ${value}`;
    }

    // A named schema is gone through once, and its faults carry its name.
    const [name, nameNow] = [before, after].map((schema) => nameOf(schema));
    if (name !== undefined && compared.has(`${direction} ${name} ${nameNow}`)) return;
    compared.add(`${direction} ${name} ${nameNow}`);
    const owner = name ?? place;

    for (const [key, field] of Object.entries(was.properties ?? {})) {
      const fieldNow = is.properties?.[key];
      if (fieldNow) yield* compare(`${owner}.${key}`, field, fieldNow, direction);
      else yield `${owner}.${key} is gone`;
    }
    const [needed = [], sent = []] = isRequest ? [is.required, was.required] : [was.required, is.required];
    for (const key of needed.filter((each) => !sent.includes(each) && is.properties?.[each])) {
      yield `${owner}.${key} is ${isRequest ? 'required' : 'optional'} now`;
    }
    for (const key of ['items', 'additionalProperties'] as const) {
      const [inner, innerNow] = [was[key], is[key] ?? {}];
      if (typeof inner !== 'object') continue;
      if (innerNow === false) yield `${owner} takes no more entries`;
      else yield* compare(`${owner}[]`, inner, innerNow === true ? {} : innerNow, direction);
    }
  }

  return Object.entries(released.paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, was]) => {
      const [route, is] = [`${method.toUpperCase()} ${path}`, current.paths[path]?.[method]];
      if (!is) return `${route} is gone`;
      return [
        ...(is.operationId === was.operationId ? [] : [`${route} is no longer called ${was.operationId}`]),
        ...compare(route, requestOf(was), requestOf(is), 'request'),
        ...compare(route, responsesOf(was), responsesOf(is), 'response'),
      ];
    }),
  );
}

function nameOf({ $ref, allOf, anyOf, oneOf }: Schema): string | undefined {
  return $ref?.replace(/.*\//, '') ?? (allOf ?? anyOf ?? oneOf)?.map(nameOf).find(Boolean);
}
