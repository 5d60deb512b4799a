export { BillDraft } from './bill.js';
export { currencyOf, moneyOf, tidy } from './money.js';
export { isBilled, type NodeCost, nodeCostsOf } from './node-cost.js';
export { type CostGrouping, costRowsOf, podLabelOf } from './rows.js';
