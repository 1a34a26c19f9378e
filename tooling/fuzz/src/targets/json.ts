import { readJson } from '@floor/io';
import { readAndWrite } from '../checks.js';
import { fixture, type Target, textFile } from '../target.js';

export const json: Target = {
  name: 'json',
  weight: 50,
  examples: [
    fixture('quiz.jsonl'),
    fixture('python.source.txt'),
    textFile('root.json', '{\n "v": 1,\n "data": [\n  {"a": 1.0, "2": [NaN]},\n  {"a": "x"}\n ]\n}'),
    textFile('columns.json', '{"a": {"0": 1, "1": 2}, "b": {"0": "x", "1": "y"}}'),
    textFile('lists.json', '{"a": [1, 2], "b": [{"c": 1}, {"c": 2}]}'),
    textFile('split.json', '{"columns": ["a"], "index": [0, 1], "data": [[1], [2]]}'),
    textFile('keyed.json', '{"9": {"a": 1}, "3": {"a": 2}}'),
  ],
  async run(file) {
    await readAndWrite(file);
    if (file.name.endsWith('.json')) readJson(file);
  },
};
