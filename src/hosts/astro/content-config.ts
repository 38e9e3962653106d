import type { Program } from '../default-export.js';

const NAME = 'collections';

const nameOf = (node: object) => ('name' in node ? node.name : 'value' in node ? node.value : undefined);

/**
 * Code to put after the content config, which hands its collections to a function. The module must not import
 * itself for that: when Astro 5 loads it twice at once, it then has no exports.
 */
export function handingOver({ body }: Program, call: string): string {
  const fromModules: unknown[] = [];
  for (const node of body) {
    if (node.type === 'ExportAllDeclaration' && !node.exported) fromModules.push(node.source.value);
    if (node.type !== 'ExportNamedDeclaration') continue;
    const { declaration, specifiers, source } = node;
    const declared = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [];
    const local = specifiers.find(({ exported }) => nameOf(exported) === NAME)?.local;
    if (local && source)
      return `import { ${nameOf(local)} as __all } from ${JSON.stringify(source.value)};\n${call}(__all);`;
    if (local || declared.some(({ id }) => nameOf(id) === NAME))
      return `${call}(${local ? nameOf(local) : NAME});`;
  }
  // It is declared by a pattern, or comes with `export *`, or isn't there.
  const imports = fromModules.map((source, n) => `import * as __all${n} from ${JSON.stringify(source)};`);
  const others = fromModules.map((_, n) => `Reflect.get(__all${n}, '${NAME}')`).join(' ?? ') || 'undefined';
  return `${imports.join('\n')}\n${call}(typeof ${NAME} === 'object' ? ${NAME} : ${others});`;
}
