export * from './results.js';
export * from './rows.js';
