import { build, defaultClientConditions, type Rolldown } from 'vite';
import { FORMS } from '../forms/all-forms.js';
import type { Assets } from '../pages/page.js';
import { SITE } from './files.js';

export interface Bundle extends Assets {
  /** The files that went into it, the workers' included. */
  modules: Set<string>;
}

/** Bundles the scripts, workers and styles into `out`. */
export async function bundle(out: string): Promise<Bundle> {
  const modules = new Set<string>();
  const listModules = (): Rolldown.Plugin => ({
    name: 'list-modules',
    renderChunk(_, { moduleIds }) {
      for (const id of moduleIds) modules.add(id);
    },
  });
  const { output } = (await build({
    root: SITE,
    configFile: false,
    base: './',
    logLevel: 'error',
    resolve: { conditions: ['@floor/source', ...defaultClientConditions] },
    define: { JOB_FORMS: JSON.stringify(FORMS) },
    plugins: [listModules()],
    worker: { format: 'es', plugins: () => [listModules()] },
    build: {
      outDir: out,
      emptyOutDir: false,
      target: 'es2023',
      // The content security policy allows no data: URL.
      assetsInlineLimit: 0,
      cssCodeSplit: false,
      reportCompressedSize: false,
      rolldownOptions: { input: { site: 'src/enhance/main.ts', workbench: 'src/workbench/main.tsx' } },
    },
  })) as Rolldown.RolldownOutput;
  const entry = (name: string): string =>
    output.find((file) => file.type === 'chunk' && file.isEntry && file.name === name)!.fileName;
  return {
    script: entry('site'),
    workbench: entry('workbench'),
    styles: output.map(({ fileName }) => fileName).filter((name) => name.endsWith('.css')),
    modules,
  };
}
