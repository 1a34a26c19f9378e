import { option } from '@floor/core';

/** The loop of people's labels: a sheet goes out, and comes back filled. */
export const labelOptions = {
  human: option.input("people's labels of some of the answers, which then set the verdict"),
  emitSample: option.output('write a random sheet of answers for people to label'),
};
