import { refuse } from '@floor/core';

/** NaN is neither above nor below anything, so a sort or a test would give a wrong figure for it in silence. */
export function refuseNaN(caller: string, ...lists: readonly ArrayLike<number>[]): void {
  for (const values of lists)
    for (let i = 0; i < values.length; i++)
      if (Number.isNaN(values[i]))
        refuse('not_a_number', `${caller} was given NaN. Leave out missing values before the call.`);
}
