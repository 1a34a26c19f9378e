import { PROPENSITY } from './propensity/protocol.js';
import type { Protocol } from './protocol.js';
import { V1, V1_1 } from './v1/protocol.js';

export const PROTOCOLS: Readonly<Record<Protocol['name'], Protocol>> = {
  propensity: PROPENSITY,
  v1: V1,
  'v1.1': V1_1,
};
