import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { publicApi } from '../src/public-api.js';
import { LIBRARIES } from '../src/workspace.js';

describe.each(LIBRARIES)('$name', (library) => {
  const { report, undocumented } = publicApi(library);

  it('has the names and types on record (`npm run update` records a change)', () =>
    expect(report).toMatchFileSnapshot(`../api/${basename(library.folder)}.txt`));

  it('documents every export', () => expect(undocumented).toEqual([]));
});
