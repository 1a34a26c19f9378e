import type { Format } from '../format.js';
import { boar } from './boar.js';
import { arenaHardJudgments, arenaHardBattles } from './arena-hard.js';
import { alpacaEval } from './alpaca-eval.js';
import { deepeval } from './deepeval.js';
import { everyEvalEver } from './every-eval-ever.js';
import { harbor } from './harbor.js';
import { helm } from './helm.js';
import { inspect } from './inspect.js';
import { lighteval } from './lighteval.js';
import { lmEval } from './lm-eval.js';
import { mtBenchPair, mtBenchSingle } from './mt-bench.js';
import { openaiEvals } from './openai-evals.js';
import { prometheus, bigGenBench } from './prometheus.js';
import { promptfoo } from './promptfoo.js';
import { sweBench } from './swe-bench.js';
import { tauBench } from './tau-bench.js';
import { tau2Bench } from './tau2-bench.js';
import { terminalBench } from './terminal-bench.js';
import { votes } from './votes.js';
import { vicunaReviews } from './vicuna.js';

/** The tools whose files are known by their content. The first that claims a file reads it, for every job. */
export const FORMATS: readonly Format<unknown>[] = [
  inspect,
  lmEval,
  promptfoo,
  deepeval,
  openaiEvals,
  // Its results list resolved ids as SWE-bench's do.
  terminalBench,
  sweBench,
  tauBench,
  tau2Bench,
  harbor,
  helm,
  lighteval,
  everyEvalEver,
  boar,
  mtBenchPair,
  mtBenchSingle,
  vicunaReviews,
  alpacaEval,
  arenaHardJudgments,
  arenaHardBattles,
  votes,
  prometheus,
  bigGenBench,
];
