import { type Embed, type GivenOptions, option, type RoleKeys, roleOptions } from '@floor/core';
import { OBSERVATION_ROLES } from '@floor/results';
import { CHANNELS } from './channels/verdict.js';

export const figureOptions = {
  drawTarget: option.integer('the planned draws per wave (default: the commonest number)', { min: 1 }),
  seed: option.seed(),
};

/** The options of `testDrift` that are plain values, with their help. @internal */
export const driftOptions = {
  on: option.choices(CHANNELS, 'a channel that sets the verdict (default: all that can run)', {
    value: 'channel',
  }),
  eachWave: option.switch('compare the first and the last wave alone', { onByDefault: true }),
  early: option.text('the wave to start at, as after a change that you accept (default: the first)', {
    value: 'wave',
  }),
  late: option.text('the wave to end at; with `early`, only those two are compared', { value: 'wave' }),
  waves: option.texts('the order of the waves, where neither dates nor names tell it', { value: 'a,b,c' }),
  ...roleOptions(OBSERVATION_ROLES),
  dateOrder: option.dateOrder(),
  ...figureOptions,
};

/** Column names, where they differ from the usual ones. `none` says that there is no such column. */
export type ColumnKeys = RoleKeys<typeof OBSERVATION_ROLES>;

/** The options that apply to observations and to release files alike. The seed is 7 unless set. */
export type FigureOptions = GivenOptions<typeof figureOptions>;

/** The columns to read, the waves to compare and the settings of the tests. */
export interface DriftOptions extends GivenOptions<typeof driftOptions> {
  /** Words to ignore; `ENGLISH_STOPWORDS` unless set. */
  stopwords?: readonly string[];
  /** Names whose mentions are counted. A list holds the spellings of one name. */
  track?: readonly (string | readonly string[])[];
  /** True if the files came in no order of yours, as those of a folder do. */
  unordered?: boolean;
  /** Turns on the meaning channel. It is called once, with each distinct answer. */
  embed?: Embed;
}
