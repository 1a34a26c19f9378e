import type { Shape } from '@floor/certify';

export const SHAPE_NAMES: Readonly<Record<Shape, string>> = {
  labelled: 'Labelled texts',
  paired: 'Pairs',
  choice: 'Multiple choice',
};
