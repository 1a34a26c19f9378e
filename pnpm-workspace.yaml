packages:
  - apps/*
  - packages/*
  - tooling/*
engineStrict: true
onlyBuiltDependencies:
  - esbuild
