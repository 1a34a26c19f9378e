/** How every library is built: ESM with declarations, and its dependencies left as imports. */
export const library = (entry = ['src/index.ts']) => ({
  entry,
  format: 'esm',
  target: 'es2023',
  platform: 'neutral',
  // `npm run typecheck` checks the types.
  dts: { compilerOptions: { noCheck: true } },
  clean: true,
});
