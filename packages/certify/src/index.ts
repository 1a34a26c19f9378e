export * from './benchmark/index.js';
