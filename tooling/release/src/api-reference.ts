import { basename, join, posix } from 'node:path';
import ts from 'typescript';
import { LIBRARIES, type Package, ROOT } from './workspace.js';

/** A function or class that users call, as its source and its doc comment give it. */
interface Entry {
  name: string;
  signature: string;
  comment: string;
  examples: string[];
}

const entryPointsOf = ({ name, folder, exports = {} }: Package): { specifier: string; path: string }[] =>
  Object.entries(exports).map(([subpath, paths]) => ({
    specifier: posix.join(name, subpath),
    path: join(ROOT, folder, paths['@floor/source']),
  }));

const program = ts.createProgram(
  LIBRARIES.flatMap(entryPointsOf).map(({ path }) => path),
  {
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ESNext,
    customConditions: ['@floor/source'],
    types: [],
  },
);
const checker = program.getTypeChecker();

function signatureOf(symbol: ts.Symbol): string {
  const type = checker.getTypeOfSymbol(symbol);
  const [signature] = [...type.getCallSignatures(), ...type.getConstructSignatures()];
  if (!signature) throw new Error(`${symbol.name} is neither a function nor a class. Mark it @internal.`);
  const parameters = signature.parameters.map(({ valueDeclaration }) => {
    const {
      name,
      type: declared,
      initializer,
      questionToken,
      dotDotDotToken,
    } = valueDeclaration as ts.ParameterDeclaration;
    const label = `${dotDotDotToken ? '...' : ''}${ts.isIdentifier(name) ? name.text : 'options'}`;
    const typeText = declared?.getText() ?? checker.typeToString(checker.getTypeAtLocation(name));
    return `${label}${(initializer ?? questionToken) ? '?' : ''}: ${typeText}`;
  });
  const call = `${symbol.name}(${parameters.join(', ')})`;
  if (symbol.flags & ts.SymbolFlags.Class) return `new ${call}`;
  const returned =
    signature.getDeclaration().type?.getText() ?? checker.typeToString(signature.getReturnType());
  return `${call}: ${returned}`.replace(/\s+/g, ' ');
}

/** What an entry point offers of its own, less what is marked `@internal`. */
function entriesOf(path: string, folder: string): Entry[] {
  const module = checker.getSymbolAtLocation(program.getSourceFile(path)!)!;
  return checker
    .getExportsOfModule(module)
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
    .filter(({ valueDeclaration }) => valueDeclaration?.getSourceFile().fileName.includes(`/${folder}/`))
    .filter((symbol) => !symbol.getJsDocTags().some(({ name }) => name === 'internal'))
    .map((symbol) => ({
      name: symbol.name,
      signature: signatureOf(symbol),
      comment: ts.displayPartsToString(symbol.getDocumentationComment(checker)),
      examples: symbol
        .getJsDocTags()
        .filter(({ name }) => name === 'example')
        .map(({ text }) => ts.displayPartsToString(text)),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

const fenced = (code: string): string => `\`\`\`ts\n${code}\n\`\`\``;

function sectionOf({ name, signature, comment, examples }: Entry): string {
  if (!comment || examples.length === 0)
    throw new Error(`${name} needs a doc comment with an @example, or the mark @internal.`);
  return [`### ${name}`, fenced(signature), comment, ...examples.map(fenced)].join('\n\n');
}

function pageOf(library: Package): string {
  const parts = entryPointsOf(library).flatMap(({ specifier, path }) => {
    const sections = entriesOf(path, library.folder).map(sectionOf);
    return sections.length > 0 ? [`## import from '${specifier}'`, ...sections] : [];
  });
  const preface =
    '`npm run update` writes this page from the doc comments. The types are exported too, and an editor shows their fields.';
  return `${[`# ${library.name}`, preface, ...parts].join('\n\n')}\n`;
}

/** Each library's page of the manual, by its path. */
export const API_REFERENCE = LIBRARIES.map((library): [string, string] => [
  `docs/api/${basename(library.folder)}.md`,
  pageOf(library),
]);
