export { compareReport } from './compare/compare-report.js';
export { freezeReport, runReport } from './harness-reports.js';
export { liftReport } from './lift-report.js';
export { powerReport } from './power.js';
export { itemsReport } from './items.js';
