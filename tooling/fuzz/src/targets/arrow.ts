import { readAndWrite } from '../checks.js';
import { fixture, type Target } from '../target.js';

export const arrow: Target = {
  name: 'arrow',
  weight: 10,
  examples: ['pictures', 'types'].map((name) => fixture(`${name}.arrow`)),
  run: readAndWrite,
};
