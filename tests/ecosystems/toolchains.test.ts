import { testEachToolchain } from './proving.ts';

// Each language's most common tool goes the whole way, from a comment, in tests/e2e.
testEachToolchain([
  { name: 'yarn', needs: 'npm' },
  { name: 'yarn-berry', needs: 'npm', tool: 'yarn' },
  { name: 'uv' },
  { name: 'poetry', needs: 'python3', hidden: 'uv' },
  { name: 'make' },
]);
