import { testEachToolchain } from './proving.ts';

// The slowest toolchain has a file of its own, so that it runs beside the others.
testEachToolchain([{ name: 'gradle' }]);
