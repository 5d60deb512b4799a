// Values as a person types them into one field, mostly as kubectl spells them.

export interface Spelling {
  /** Gets text that is not blank. Throws what it expected. */
  read: (text: string) => unknown;
  write: (value: never) => string;
  /** Otherwise the text is trimmed first. */
  keepsSpaces?: boolean;
}

function expected(what: string): never {
  throw new Error(`Expected ${what}.`);
}

const wordsOf = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

/** For YAML, whose first line may be indented like the rest. */
export const verbatim: Spelling = { keepsSpaces: true, read: (typed) => typed, write: (value: string) => value };

export const text: Spelling = { read: (typed) => typed, write: (value: string) => value };

export const words: Spelling = { read: wordsOf, write: (value: string[]) => value.join(', ') };

export const lines: Spelling = {
  read: (typed) => typed.split(/\s*\n\s*/),
  write: (value: string[]) => value.join('\n'),
};

export const whole: Spelling = {
  read: (typed) => (/^\d+$/.test(typed) ? Number(typed) : expected('a whole number')),
  write: String,
};

/** A number of some unit, which is stored in a smaller one: GiB as bytes, or days as seconds. */
export const decimal = (unit = 1): Spelling => ({
  read: (typed) => (/^(\d+\.?\d*|\.\d+)$/.test(typed) ? Number(typed) * unit : expected('a number such as 1.5')),
  write: (value: number) => String(value / unit),
});

export const truth: Spelling = {
  read: (typed) => (typed === 'true' || typed === 'false' ? typed === 'true' : expected('true or false')),
  write: String,
};

export const pairs = (values: Spelling = text): Spelling => ({
  read: (typed) =>
    Object.fromEntries(
      wordsOf(typed).map((pair) => {
        const [, key = expected(`key=value, not "${pair}"`), value = ''] = /^([^=]+)=(.*)$/.exec(pair) ?? [];
        return [key, values.read(value)];
      }),
    ),
  write: (map: Record<string, never>) =>
    Object.entries(map)
      .map(([key, value]) => `${key}=${values.write(value)}`)
      .join(', '),
});

const TAINT = /^([^=:]+)(?:=([^:]*))?:(NoSchedule|PreferNoSchedule|NoExecute)$/;

export const taints: Spelling = {
  read: (typed) =>
    wordsOf(typed).map((taint) => {
      const [, key, value, effect] =
        TAINT.exec(taint) ?? expected(`a taint such as key=value:NoSchedule, not "${taint}"`);
      return { key, value, effect };
    }),
  write: (all: { key: string; value?: string; effect: string }[]) =>
    all.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`).join(', '),
};

export const workload: Spelling = {
  read: (typed) => {
    const [, kind, namespace, name] =
      /^(?:(\w+)\s+)?(?:([^\s/]+)\/)?([^\s/]+)$/.exec(typed) ?? expected('a workload such as Deployment shop/web');
    return { kind, namespace, name };
  },
  write: ({ kind, namespace, name }: Record<'kind' | 'namespace' | 'name', string>) => `${kind} ${namespace}/${name}`,
};
