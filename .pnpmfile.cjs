// What `pnpm pack` and `pnpm publish` leave out of a package.json, because it only makes sense in this workspace.
function beforePacking(manifest) {
  for (const entry of Object.values(manifest.exports ?? {})) delete entry['@floor/source'];
  delete manifest.scripts;
  delete manifest.devDependencies;
  // The CLI is one bundle. It lists what it holds as dependencies so that a change to any of them releases it.
  if (manifest.bin) delete manifest.dependencies;
  return manifest;
}

module.exports = { hooks: { beforePacking } };
