#!/usr/bin/env node
if (parseInt(process.versions.node, 10) < 24) {
  console.error('Pullwright needs Node.js 24 or newer, and this is ' + process.version + '.');
  process.exit(1);
}
import('./cli-main.js');
