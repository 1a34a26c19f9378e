import { type Embed, type GivenOptions, option, type RoleKeys, roleOptions } from '@floor/core';
import { OBSERVATION_ROLES } from '@floor/results';

export const figureOptions = {
  drawTarget: option.integer('the planned draws per wave (default: the commonest number)', { min: 1 }),
  seed: option.seed(),
};

/** The options of `testDrift` that are plain values, with their help. @internal */
export const driftOptions = {
  on: option.choices(
    ['wording', 'facts', 'meaning'],
    'a channel that sets the verdict (default: all that can run)',
    {
      value: 'channel',
    },
  ),
  eachWave: option.switch('let a change in any wave set the verdict, even if it has gone again'),
  early: option.text("the earlier wave to compare (default: each cell's first)", { value: 'wave' }),
  late: option.text("the later wave to compare (default: each cell's last)", { value: 'wave' }),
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
  /** Turns on the meaning channel. It is called once, with each distinct answer. */
  embed?: Embed;
}
