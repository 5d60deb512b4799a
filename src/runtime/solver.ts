import { createRequire } from 'node:module';
import type { Highs } from 'highs';
import { type QuestionContract, type QuestionName, QUESTIONS } from '../engine/contract/catalog.js';
import type { Host, IntegerProgram, Solution, Solver } from '../engine/inputs.js';

/** It stops by counts and never by the clock, so that an answer comes out the same twice. */
const OPTIONS = { output_flag: false, mip_rel_gap: 0.001, mip_max_nodes: 300 };
/** HiGHS' `kSolutionStatusFeasible`. */
const FEASIBLE = 2;

let loading: Promise<Solver> | undefined;

/** HiGHS is 3.5 MB of WebAssembly, which a thread loads when its first question needs it. */
export function loadSolver(): Promise<Solver> {
  // The package's types describe neither of its builds as Node loads them.
  const load = createRequire(import.meta.url)('highs') as () => Promise<Highs>;
  return (loading ??= load().then((highs) => (program) => solve(highs, program)));
}

/** The host, with a solver if the question uses one. */
export async function hostFor(name: QuestionName, host: Host): Promise<Host> {
  const { usesSolver }: QuestionContract = QUESTIONS[name];
  return usesSolver ? { ...host, solver: await loadSolver() } : host;
}

function solve(highs: Highs, { variables, rows }: IntegerProgram): Solution | null {
  const size = { numCols: variables.length, numRows: rows.length };
  const terms = rows.flatMap((row) => row.terms);
  const starts = [0];
  for (const row of rows) starts.push((starts.at(-1) ?? 0) + row.terms.length);
  const data = {
    ...size,
    colCost: variables.map(({ cost }) => cost),
    colLower: variables.map(({ least }) => least),
    colUpper: variables.map(({ most }) => most),
    integrality: variables.map(({ isWhole }) => (isWhole ? 1 : 0)),
    rowLower: rows.map(({ least }) => least),
    rowUpper: rows.map(() => highs.infinity),
    matrix: {
      ...size,
      format: 'csr' as const,
      starts,
      indices: terms.map(([variable]) => variable),
      values: terms.map(([, factor]) => factor),
    },
  };
  return highs.withModel(data, (model) => {
    model.options.set(OPTIONS);
    model.run();
    if (Number(model.info.get('primal_solution_status')) !== FEASIBLE) return null;
    return { values: [...model.getSolution().colValue], bound: Number(model.info.get('mip_dual_bound')) };
  });
}
