import { option, type OptionSpec, spellOptions } from '@floor/core';
import { describeJob, isSelfContained, type JobDescription } from '@floor/pipeline';
import { JOBS } from '@floor/pipeline/jobs';
import { keywordOf, literalOf, spellAsKeyword } from '../../../apps/cli/src/python.js';

const THREADS = option.integer('threads to use (default: all cores)').spec;

const proseOf = (text: string): string =>
  spellOptions(text, spellAsKeyword)
    .replaceAll('\\', '\\\\')
    .replace(/^./, (first) => first.toUpperCase());

function typeOf({ kind, choices, many, value, takesPercent }: OptionSpec): string {
  if (value === 'source') return 'FilePath';
  const byKind: Partial<Record<OptionSpec['kind'], string>> = {
    integer: 'int',
    number: takesPercent ? 'float | str' : 'float',
    scale: 'str | tuple[float, float]',
    input: 'Data',
    output: 'FilePath',
  };
  const one = choices ? `Literal[${choices.map(literalOf).join(', ')}]` : (byKind[kind] ?? 'str');
  return many && kind !== 'input' ? `${one} | Sequence[${one}]` : one;
}

/** One of the kinds in call.py. */
function kindOf({ kind, many, onByDefault }: OptionSpec): string {
  if (kind === 'switch') return onByDefault ? 'on' : 'off';
  return kind === 'scale' ? kind : `${kind === 'input' ? 'table' : 'value'}${many ? 's' : ''}`;
}

function functionOf({ name, summary, inputs, options, required = [] }: JobDescription): string {
  const { many, help, name: argument } = inputs!;
  const keywords = Object.entries({ ...options, jobs: THREADS }).map(([key, spec]) => {
    const optional = required.includes(key) ? '' : ' | None = None';
    const declared =
      spec.kind === 'switch' ? `bool = ${literalOf(spec.onByDefault ?? false)}` : typeOf(spec) + optional;
    const meaning = proseOf(spec.onByDefault ? `if False, ${spec.help}` : spec.help);
    return { keyword: keywordOf(key), declared, meaning, kind: kindOf(spec) };
  });
  return [
    `def ${name}(`,
    many ? `    *${argument}: Data,` : `    ${argument}: Data,\n    *,`,
    ...keywords.map(({ keyword, declared }) => `    ${keyword}: ${declared},`),
    ') -> Result:',
    `    """${proseOf(summary)}.\n\n    Args:`,
    `        ${argument}: ${proseOf(help.replace(/; - reads stdin/, ''))}.`,
    ...keywords.map(({ keyword, meaning }) => `        ${keyword}: ${meaning}.`),
    '    """',
    `    return call("${name}", locals(), {"${argument}": "argument${many ? 's' : ''}", ${keywords.map(({ keyword, kind }) => `"${keyword}": "${kind}"`).join(', ')}})`,
  ].join('\n');
}

const jobs = JOBS.map(describeJob).filter(isSelfContained);

/** apps/python/src/floor_eval/jobs.py: a typed function for each job that reads files and gives a verdict. */
export const PYTHON_JOBS = `"""Written by \`npm run update\`, from the jobs' declarations."""

from collections.abc import Sequence
from typing import Literal

from .call import call
from .result import Result
from .tables import Data, FilePath

__all__ = [${jobs.map(({ name }) => literalOf(name)).join(', ')}]


${jobs.map(functionOf).join('\n\n\n')}
`;
