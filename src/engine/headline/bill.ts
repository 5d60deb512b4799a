import { counted, listed, money } from '../base/words.js';
import type { Bill } from '../contract/bill.js';

export function billInWords(bill: Bill): string {
  const { hourlyCost, monthlyCost, currency, nodesAdded, nodesRemoved, unpricedNodes } = bill;
  if (hourlyCost === null || monthlyCost === null) {
    return `What it adds to the bill is unknown: there is no price for ${listed(unpricedNodes, 3)}.`;
  }
  if (nodesAdded + nodesRemoved === 0) return 'It adds nothing to the bill: no node comes or goes.';
  const nodes = `${counted(nodesAdded, 'node')} added${nodesRemoved > 0 ? ` and ${nodesRemoved} removed` : ''}`;
  const amounts = `${money(Math.abs(hourlyCost), 3, currency)} an hour, ${money(Math.abs(monthlyCost), 2, currency)} a month`;
  const basis = bill.priceSources.some(({ kind }) => kind === 'LIST') ? ', at list prices' : '';
  return `With ${nodes}, the bill ${hourlyCost < 0 ? 'falls' : 'rises'} by ${amounts}${basis}.`;
}
