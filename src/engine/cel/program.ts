import { Environment, EvaluationError, type ParseResult, type RegisteredFunctionHandler } from '@marcbachmann/cel-js';
import { METERED_FUNCTIONS } from './metered-functions.js';
import { Quantity, QUANTITY_FUNCTIONS } from './quantity.js';
import { type Extensions, rewrite } from './rewrite.js';
import { CelBudget, Run } from './run.js';
import { Semver, SEMVER_FUNCTIONS } from './semver.js';
import { CelFailure, type CelVariables, DefaultingMap, PartialMap } from './values.js';

const LONGEST_EXPRESSION = 20_000;

const ACCESSORS = {
  '_variable(Run, string): dyn': (run: Run, name: string) => run.variable(name),
  '_select(Run, dyn, dyn): dyn': (run: Run, holder: unknown, key: unknown) => run.select(holder, key),
  '_selectOptional(Run, dyn, dyn): dyn': (run: Run, holder: unknown, key: unknown) => run.selectOptional(holder, key),
  '_has(Run, dyn, string): bool': (run: Run, holder: unknown, key: string) => run.has(holder, key),
  '_searched(Run, dyn, dyn): dyn': (run: Run, holder: unknown, key: unknown) => run.searched(holder, key),
  '_keys(Run, dyn): dyn': (run: Run, range: unknown) => run.keys(range),
  '_operand(Run, dyn): dyn': (run: Run, value: unknown) => run.operand(value),
  // Kubernetes' own types refuse another on their right, where the library's equality is just false.
  '_equatable(Run, dyn, dyn): dyn': (_: Run, left: unknown, right: unknown) => {
    const isMismatch = [Semver, Quantity].some((type) => left instanceof type && !(right instanceof type));
    if (isMismatch) throw new CelFailure('ERROR', 'no such overload');
    return left;
  },
  '_step(Run, dyn): dyn': (run: Run, value: unknown) => {
    run.charge(1);
    return value;
  },
};

function noOverload(call: string): never {
  throw new CelFailure('ERROR', `no such overload: ${call}`);
}

const TYPE_NAMES = {
  string: 'string',
  int: 'int',
  bool: 'bool',
  Semver: 'kubernetes.Semver',
  Quantity: 'kubernetes.Quantity',
};

/** An attribute has no type until it is read, so these mistakes pass the API server and fail in the scheduler. */
const MISMATCHED_COMPARISONS = Object.fromEntries(
  Object.entries({ compareTo: 'int', isLessThan: 'bool', isGreaterThan: 'bool' }).flatMap(([method, result]) =>
    Object.entries(TYPE_NAMES).flatMap(([receiver, name]) =>
      (['Semver', 'Quantity'] as const)
        .filter((other) => other !== receiver)
        .map((other) => [
          `${receiver}.${method}(${other}): ${result}`,
          () => noOverload(`${method}(${name}, ${TYPE_NAMES[other]})`),
        ]),
    ),
  ),
);

const PLAIN_FUNCTIONS = { ...QUANTITY_FUNCTIONS, ...SEMVER_FUNCTIONS, ...MISMATCHED_COMPARISONS };

const namesIn = (functions: object): Set<string> =>
  new Set(Object.keys(functions).map((signature) => signature.replace(/^(?:\w+\.|_)?(\w+)\(.*/, '$1')));

const EXTENSIONS: Extensions = { plain: namesIn(PLAIN_FUNCTIONS), metered: namesIn(METERED_FUNCTIONS) };

const ENVIRONMENT = Object.entries<RegisteredFunctionHandler>({
  ...ACCESSORS,
  ...PLAIN_FUNCTIONS,
  ...METERED_FUNCTIONS,
})
  .reduce(
    (environment, [signature, handler]) => environment.registerFunction(signature, handler),
    Object.entries({ Run, Quantity, Semver, PartialMap, DefaultingMap }).reduce(
      (environment, [name, type]) => environment.registerType(name, type),
      new Environment({ enableOptionalTypes: true, homogeneousAggregateLiterals: false }),
    ),
  )
  .registerVariable('_run', 'Run')
  .registerOperator('Quantity == Quantity', (a: Quantity, b: Quantity) => a.thousandths === b.thousandths)
  .registerOperator('Semver == Semver', (a: Semver, b: Semver) => a.compare(b) === 0)
  .registerOperator('PartialMap == PartialMap', ({ name }: PartialMap) => {
    throw new CelFailure('UNKNOWN', `not all of ${name} is known`);
  });

/** The library's errors that Kubernetes has too, in its words. Any other may be a gap in the library. */
const SHARED_ERRORS: ReadonlyMap<string, string> = new Map([
  ['division_by_zero', 'division by zero'],
  ['modulo_by_zero', 'modulus by zero'],
]);
const SCALAR_MISMATCH = /^no such overload: (dyn<)?(int|string|bool|double)>? \S+ (dyn<)?(int|string|bool|double)>?$/;

function failureOf(error: unknown): CelFailure {
  if (error instanceof CelFailure) return error;
  if (!(error instanceof EvaluationError)) return new CelFailure('UNKNOWN', 'it cannot be compiled or run');
  const shared = SCALAR_MISMATCH.test(error.summary) ? 'no such overload' : SHARED_ERRORS.get(error.code);
  return shared ? new CelFailure('ERROR', shared) : new CelFailure('UNKNOWN', 'it uses a type that is not supported');
}

/**
 * A CEL expression, as Kubernetes' API server would evaluate it. Mirrors k8s.io/apiserver/pkg/cel/environment/base.go.
 */
export class CelProgram {
  private readonly compiled: ParseResult | CelFailure;

  constructor(expression: string) {
    try {
      if (expression.length > LONGEST_EXPRESSION) throw new CelFailure('UNKNOWN', 'it is too long');
      const compiled = ENVIRONMENT.parse(rewrite(ENVIRONMENT.parse(expression).ast, EXTENSIONS));
      this.compiled = compiled.check().valid ? compiled : new CelFailure('UNKNOWN', 'it cannot be compiled');
    } catch (error) {
      this.compiled = failureOf(error);
    }
  }

  /** The value, or a `CelFailure`. It never throws. */
  evaluate(variables: CelVariables, budget = new CelBudget()): unknown {
    if (this.compiled instanceof CelFailure) return this.compiled;
    const run = new Run(variables, budget);
    try {
      return this.compiled({ _run: run });
    } catch (error) {
      return budget.left < 0
        ? new CelFailure('UNKNOWN', 'it costs too much to evaluate')
        : (run.unknown ?? failureOf(error));
    }
  }

  test(variables: CelVariables, budget?: CelBudget): boolean | CelFailure {
    const value = this.evaluate(variables, budget);
    if (typeof value === 'boolean' || value instanceof CelFailure) return value;
    return new CelFailure('ERROR', 'the result is not a bool');
  }
}
