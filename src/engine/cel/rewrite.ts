import type { ASTNode } from '@marcbachmann/cel-js';
import { CelFailure } from './values.js';

const TYPE_NAMES = new Set(['bool', 'bytes', 'double', 'int', 'list', 'map', 'null_type', 'string', 'type', 'uint']);
const LOOPS = new Set(['all', 'exists', 'exists_one', 'existsOne', 'filter', 'map']);
const NAMESPACES = new Set(['cel', 'optional', 'sets']);

/** The library's own that are used: each takes time and room in proportion to its operands. */
const LIBRARY_FUNCTIONS = new Set([
  ...['bool', 'bytes', 'double', 'dyn', 'int', 'size', 'string', 'type', 'uint'],
  ...['contains', 'endsWith', 'indexOf', 'lastIndexOf', 'lowerAscii', 'split', 'startsWith', 'substring', 'trim'],
  ...['upperAscii', 'hasValue', 'value', 'or', 'orValue'],
]);

/** The functions that are registered beside the library's. A metered one is `_name`, and is handed the run. */
export interface Extensions {
  readonly plain: ReadonlySet<string>;
  readonly metered: ReadonlySet<string>;
}

/**
 * Prints an expression again, so that each read and each operand goes through the `Run`. The library has no cost limit,
 * no unknown values and no `has` after an index, and its `matches` can backtrack without end.
 *
 *     has(a.b) && a.b < 2
 *     (_has(_run, _variable(_run, "a"), "b") && (_operand(_run, _select(_run, _variable(_run, "a"), "b")) < …))
 */
export function rewrite(node: ASTNode, extensions: Extensions): string {
  return new Printer(extensions, []).print(node);
}

const viaRun = (name: string, ...args: string[]): string => `_${name}(${['_run', ...args].join(', ')})`;
const local = (name: string): string => `local_${name}`;

function unsupported(name: string): never {
  throw new CelFailure('UNKNOWN', `${name} is not supported`);
}

class Printer {
  constructor(
    private readonly extensions: Extensions,
    private readonly locals: readonly string[],
  ) {}

  readonly print = (node: ASTNode): string => {
    const { print, operand } = this;
    switch (node.op) {
      case 'value':
        return node.input.slice(node.start, node.end);
      case 'id':
        if (this.locals.includes(node.args)) return local(node.args);
        return TYPE_NAMES.has(node.args) ? node.args : viaRun('variable', JSON.stringify(node.args));
      case '.':
      case '.?':
        return viaRun(node.op === '.' ? 'select' : 'selectOptional', print(node.args[0]), JSON.stringify(node.args[1]));
      case '[]':
      case '[?]':
        return viaRun(node.op === '[]' ? 'select' : 'selectOptional', print(node.args[0]), operand(node.args[1]));
      case 'list':
        return `dyn([${node.args.map(this.counted).join(', ')}])`;
      case 'map':
        return `dyn({${node.args.map(([key, value]) => `${operand(key)}: ${this.counted(value)}`).join(', ')}})`;
      case '?:':
        return `(${this.counted(node.args[0])} ? dyn(${print(node.args[1])}) : dyn(${print(node.args[2])}))`;
      case '&&':
      case '||':
        return `(${node.args.map(this.counted).join(` ${node.op} `)})`;
      case '!_':
      case '-_':
        return `(${node.op.charAt(0)}${operand(node.args)})`;
      case 'in':
        return `cel.bind(_key, ${operand(node.args[0])}, _key in ${viaRun('searched', print(node.args[1]), '_key')})`;
      case '==': {
        const comparison = `${viaRun('equatable', '_left', '_right')} == _right`;
        return `cel.bind(_left, ${operand(node.args[0])}, cel.bind(_right, ${operand(node.args[1])}, ${comparison}))`;
      }
      case 'call':
        return this.call(...node.args);
      case 'rcall':
        return this.method(...node.args);
      default:
        return `(${node.args.map(operand).join(` ${node.op} `)})`;
    }
  };

  private readonly operand = (node: ASTNode): string => viaRun('operand', this.print(node));

  /** For a value that is only passed on, whose size does not matter. */
  private readonly counted = (node: ASTNode): string => viaRun('step', this.print(node));

  private call(name: string, args: readonly ASTNode[]): string {
    const [first] = args;
    if (name === 'has' && first?.op === '.') {
      return viaRun('has', this.print(first.args[0]), JSON.stringify(first.args[1]));
    }
    const operands = args.map(this.operand);
    return this.extensions.metered.has(name)
      ? viaRun(name, ...operands)
      : `${this.known(name)}(${operands.join(', ')})`;
  }

  private method(name: string, receiver: ASTNode, args: readonly ASTNode[]): string {
    if (receiver.op === 'id' && NAMESPACES.has(receiver.args) && !this.locals.includes(receiver.args)) {
      return this.namespaced(receiver.args, name, args);
    }
    if (LOOPS.has(name)) return this.loop(name === 'existsOne' ? 'exists_one' : name, receiver, args);
    if (this.extensions.metered.has(name)) return this.call(name, [receiver, ...args]);
    return `${this.operand(receiver)}.${this.known(name)}(${args.map(this.operand).join(', ')})`;
  }

  private namespaced(namespace: string, name: string, args: readonly ASTNode[]): string {
    if (namespace === 'sets') return this.call(`sets_${name}`, args);
    if (namespace === 'optional') return `optional.${name}(${args.map(this.counted).join(', ')})`;
    const [variable, value, body] = args;
    if (name !== 'bind' || variable?.op !== 'id' || !value || !body) return unsupported(`cel.${name}`);
    return `cel.bind(${local(variable.args)}, ${this.counted(value)}, ${this.within(variable.args).print(body)})`;
  }

  private loop(name: string, range: ASTNode, [variable, ...rest]: readonly ASTNode[]): string {
    if (variable?.op !== 'id') return unsupported(name);
    const [second, body] = rest;
    if (name === 'map' || second?.op !== 'id' || body === undefined) {
      const bodies = rest.map(this.within(variable.args).counted);
      return `dyn(${this.operand(range)}.${name}(${local(variable.args)}, ${bodies.join(', ')}))`;
    }
    const key = local(variable.args);
    const test = this.within(variable.args, second.args).counted(body);
    const step = `cel.bind(${local(second.args)}, ${viaRun('select', '_range', key)}, ${test})`;
    return `cel.bind(_range, ${this.counted(range)}, ${viaRun('keys', '_range')}.${name}(${key}, ${step}))`;
  }

  private within(...names: string[]): Printer {
    return new Printer(this.extensions, [...this.locals, ...names]);
  }

  private known(name: string): string {
    return LIBRARY_FUNCTIONS.has(name) || this.extensions.plain.has(name) ? name : unsupported(`${name}()`);
  }
}
