import { join, posix } from 'node:path';
import ts from 'typescript';
import { type Package, ROOT } from './workspace.js';

export interface PublicApi {
  /** Each entry point's names, then every declaration behind them, sorted and without comments. */
  report: string;
  undocumented: string[];
}

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

function declarationsIn(file: ts.SourceFile): string[] {
  return file.statements
    .filter((statement) => !ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement))
    .map((statement) => printer.printNode(ts.EmitHint.Unspecified, statement, file))
    .map((text) => text.replace(/^declare /, '').replace(/^ +private (?!constructor).*\n/gm, ''));
}

const nameOf = (declaration: string): string => /^(?:abstract )?\w+ ([\w$]+)/.exec(declaration)?.[1] ?? '';

/** What a library's built declarations offer to those who install it. */
export function publicApi({ name, folder, exports = {} }: Package): PublicApi {
  const entries = Object.entries(exports).map(([subpath, { types }]) => ({
    specifier: posix.join(name, subpath),
    path: join(ROOT, folder, types),
  }));
  const program = ts.createProgram(
    entries.map(({ path }) => path),
    { noLib: true, types: [], module: ts.ModuleKind.NodeNext },
  );
  const checker = program.getTypeChecker();
  const isDocumented = (symbol: ts.Symbol): boolean => {
    const declared = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return declared.getDocumentationComment(checker).length > 0;
  };

  const listed = entries.map(({ specifier, path }) => {
    const file = program.getSourceFile(path);
    if (!file) throw new Error(`${specifier} is not built: ${path} is missing`);
    return { specifier, symbols: checker.getExportsOfModule(checker.getSymbolAtLocation(file)!) };
  });
  const lists = listed.map(({ specifier, symbols }) =>
    [`${specifier} exports`, ...symbols.map((symbol) => `  ${symbol.name}`).sort()].join('\n'),
  );
  const declarations = program
    .getSourceFiles()
    .filter(({ fileName }) => fileName.includes(`/${folder}/dist/`))
    .flatMap(declarationsIn)
    .sort((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)));

  return {
    report: `${['Written by `npm run update`.', ...lists, ...declarations].join('\n\n')}\n`,
    undocumented: listed.flatMap(({ symbols }) =>
      symbols.filter((symbol) => !isDocumented(symbol)).map((symbol) => symbol.name),
    ),
  };
}
