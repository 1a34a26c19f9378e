// Compiles assembly/ and embeds the bytes in a module, which then loads the same way in Node, workers and browsers.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

let binary;
const { error } = await asc.main(
  [
    'assembly/index.ts',
    '--outFile',
    'kernel.wasm',
    '-O3',
    '--enable',
    'simd',
    '--runtime',
    'stub',
    '--noAssert',
    '--disableWarning',
    '112',
  ],
  { stderr: process.stderr, writeFile: (_name, contents) => void (binary = contents) },
);
if (error) throw error;

const base64 = Buffer.from(binary).toString('base64');
writeFileSync('src/kernel/bytes.generated.ts', `export const KERNEL_BASE64: string = '${base64}';\n`);
