import { readAndWrite } from '../checks.js';
import { fixture, type Target, textFile } from '../target.js';

export const delimited: Target = {
  name: 'delimited',
  weight: 50,
  examples: [
    fixture('quiz.csv'),
    fixture('quiz.tsv'),
    textFile('excel.csv', '\uFEFFsep=;\r\nTitle;;\r\n;;\r\nid;text;text\r\n1;"up\r\ndown";0,5\r\n'),
    textFile('bare.tsv', '#id\ttext\n1\t"Hi," she said\n2\t5" nail\n'),
    textFile('labels.lst', '0\n1\n1\n0\n'),
    { name: 'wide.csv', bytes: Buffer.from('\uFEFFa,b\n不是,🙂\n', 'utf16le') },
    { name: 'western.csv', bytes: Buffer.from('a,b\ncafé,crème\n', 'latin1') },
  ],
  run: readAndWrite,
};
