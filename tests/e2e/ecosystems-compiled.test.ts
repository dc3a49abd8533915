import { testEachEcosystem } from './ecosystems-rig.ts';

testEachEcosystem([
  ['go', 'go', 'TestRejects'],
  ['rust', 'cargo', 'cargo test --lib'],
  ['maven', 'mvn', 'names.TitleTest'],
]);
