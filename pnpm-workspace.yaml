packages:
  - apps/*
  - packages/*
  - tooling/*
engineStrict: true
onlyBuiltDependencies:
  - esbuild
overrides:
  knip>strip-json-comments: 5.0.3
